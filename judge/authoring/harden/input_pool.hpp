#pragma once

#include <vector>

#include "judge/authoring/harden/new_tests.hpp"
#include "judge/authoring/harden/ranked_tests.hpp"

namespace gavel {

/// New inputs, to try on the programs that pass the problem's tests. A failure counts only if the
/// input is fit to be a test, and the program fails on it again under the real limits.
class InputPool {
 public:
  InputPool(HardenContext& context, SolutionSet& accepted, NewTests& new_tests);

  RankedTests& inputs() { return inputs_; }

  /// Adds random inputs of all sizes and test groups. False if the pool has reached its limit.
  bool add_random(Deadline deadline);
  std::size_t random_inputs() const { return random_inputs_; }
  /// Adds what the search by coverage has kept.
  void add_found(const std::vector<ObservationPtr>& found);
  /// Adds tests with answers that are to be tried before all others.
  void add_promising(const std::vector<Test>& tests);

 private:
  HardenContext& context_;
  SolutionSet& accepted_;
  CaseSource source_;
  RankedTests inputs_;
  std::size_t drawn_ = 0;
  std::size_t random_inputs_ = 0;
};

}  // namespace gavel
