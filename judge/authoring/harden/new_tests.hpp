#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/authoring/harden/solution_set.hpp"

namespace gavel {

/// The tests that `harden` proposes, and the check that each must pass first. Safe to share between
/// threads.
class NewTests {
 public:
  NewTests(HardenContext& context, SolutionSet& accepted)
      : context_(context), accepted_(accepted) {}

  /// The input with the reference's answer, if it is fit to be a test: input.yaml, the validators
  /// and the promise about the answer allow it, and the accepted solutions pass it with a margin.
  std::optional<Test> vet(const Test& input);
  /// Proposes a test that `vet` has returned, and gives its name. An input that is there already
  /// keeps its name, and takes the more important of the two reasons.
  std::string add(const std::string& label, const Test& vetted, NewTest::Reason reason);

  /// The proposed tests with their answers, under their names.
  std::vector<Test> tests();
  std::vector<NewTest> report() const { return proposed_; }

 private:
  HardenContext& context_;
  SolutionSet& accepted_;
  std::mutex mutex_;
  std::map<std::string, std::optional<Test>> vetted_;
  std::vector<NewTest> proposed_;
  std::vector<Test> tests_;
};

}  // namespace gavel
