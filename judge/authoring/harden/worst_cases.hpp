#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "judge/authoring/harden/suspects.hpp"

namespace gavel {

/// Looks for the inputs on which solutions take the most time or memory, and proposes those that
/// are far heavier than the problem's tests.
class WorstCaseSearch {
 public:
  WorstCaseSearch(HardenContext& context, NewTests& new_tests)
      : context_(context), new_tests_(new_tests) {}

  /// Searches for each accepted solution, each slow solution among the survivors, and the largest
  /// answer. `starts` are valid inputs that may be heavy. Returns the heaviest inputs, with their
  /// answers.
  std::vector<Test> search_all(const SolutionSet& accepted,
                               const std::vector<CompiledSuspect*>& survivors,
                               const std::vector<Test>& starts, Deadline deadline);

  struct Found {
    WorstCase worst;
    std::optional<Test> input;  ///< Without an answer.
    bool outweighs_tests = false;
  };
  /// The heaviest input for one solution.
  Found search(const MeasuredSolution& solution, bool of_memory, std::vector<Test> starts,
               Deadline deadline);
  /// Reports the worst case. Proposes its input if that is far heavier than the tests and is fit to
  /// be a test.
  void propose(const Found& found);

  /// The inputs on which a program runs the most blocks, found at a small size and scaled up.
  std::vector<Test> costliest_inputs(const Program& program, Deadline deadline);

  std::vector<WorstCase> report();

 private:
  std::optional<Test> climb(const Executable& solution, WorstCase& worst, std::vector<Test> starts,
                            Deadline deadline);
  std::optional<Test> search_too_slow(const CompiledSuspect& slow, std::vector<Test> starts,
                                      Deadline deadline);
  std::optional<Test> search_largest_answer(Deadline deadline);

  HardenContext& context_;
  NewTests& new_tests_;
  std::mutex mutex_;
  std::vector<WorstCase> worst_cases_;
};

}  // namespace gavel
