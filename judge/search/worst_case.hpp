#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/search/deadline.hpp"
#include "judge/search/referee.hpp"

namespace gavel {

/// What the search maximises. An input is heavier than another if it has more of this.
enum class ClimbGoal {
  Time,
  Memory,
  Answer,  ///< The largest number in the output, which is where narrow types overflow.
};

/// The largest magnitude among the numbers near the start of an output; 0 if there are none.
double largest_number_in(const Blob& output);

struct ClimbOptions {
  ClimbGoal goal = ClimbGoal::Time;
  std::uint64_t seed = 0;
  /// Valid tests with inputs. The search starts from one of them if it is heavier than the inputs
  /// that the spec's shapes give.
  std::vector<Test> starts;
};

/// The heaviest input that `find_worst_case` found.
struct HeaviestInput {
  Test test;  ///< With its input, and without an answer.
  TestResult
      result;  ///< The lightest of several runs. Unless AC, the program broke or hit a limit.
  std::string origin;
  std::size_t runs = 0;
};

/// Looks for the valid input on which a solution goes furthest towards the goal: over the spec's
/// shapes and bounds one at a time, then over seeds and local edits. It runs one program at a time,
/// and ends at the deadline, at a limit, or when nothing has helped for long. Nothing if it found
/// no valid input. New inputs take their group and arguments from `pattern`.
std::optional<HeaviestInput> find_worst_case(Referee& referee, const Executable& solution,
                                             const Test& pattern, const ClimbOptions& options,
                                             Deadline deadline);

}  // namespace gavel
