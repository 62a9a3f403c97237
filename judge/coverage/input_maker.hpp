#pragma once

#include <optional>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/candidates.hpp"
#include "judge/coverage/observer.hpp"
#include "judge/search/case_source.hpp"

namespace gavel {

/// Makes the inputs that a search tries, all for the test group with the widest bounds. Each keeps
/// to input.yaml, but no validator has seen it. A function gives nothing where it finds no such
/// input; without an input.yaml only `fresh` gives any. Safe to share between threads.
class InputMaker {
 public:
  /// Throws UserError if there is nothing to draw from.
  explicit InputMaker(Referee& referee);

  /// What new tests take their group and their arguments from.
  const Test& pattern() const { return pattern_; }

  /// A random input of about that size, or of `kFullSize`. A small one has one test case.
  std::optional<Test> fresh(gen::Random& random, std::int64_t size) const;
  /// The large inputs that a setter would write, apart from those that the problem has.
  std::vector<spec::Request> missing_textbook_tests() const;
  std::optional<Test> generated(const spec::Request& request) const;

  /// The parent after a few edits.
  std::optional<Test> edited(gen::Random& random, const Observation& parent) const;
  /// The parent's shapes at full size, or its values repeated or stretched to that size.
  std::optional<Test> enlarged(gen::Random& random, const Observation& parent) const;
  /// The parent's request with one or two other settings.
  std::optional<Test> reshaped(gen::Random& random, const Observation& parent) const;
  std::optional<Test> halfway(const Observation& one, const Observation& other) const;
  /// Each case of a test as a test of its own; empty if the input has no cases.
  std::vector<Test> cases_of(const Test& test) const;

 private:
  std::optional<Test> made(Test test) const;
  std::optional<Test> test_of(const std::optional<std::string>& input) const;

  Referee& referee_;
  const spec::Spec* spec_;
  CaseSource source_;
  Test pattern_;
  std::optional<spec::Candidates> candidates_;
};

}  // namespace gavel
