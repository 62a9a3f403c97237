#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Replaces the tests of each default plan that `Problem::plan_notes` does not list with tests that
/// the reference's answers choose, and lists the plan there. The choice is cached.
void choose_default_plans(Toolchain& toolchain, Problem& problem, const Progress& progress);

}  // namespace gavel
