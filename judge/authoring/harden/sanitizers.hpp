#pragma once

#include <vector>

#include "judge/authoring/harden/solution_set.hpp"

namespace gavel {

/// Runs the accepted C and C++ solutions with sanitizers on the new tests and the problem's own.
/// Returns the first undefined behaviour of each.
std::vector<UndefinedBehaviour> find_undefined_behaviour(HardenContext& context,
                                                         const SolutionSet& accepted,
                                                         std::vector<Test> new_tests,
                                                         Deadline deadline);

}  // namespace gavel
