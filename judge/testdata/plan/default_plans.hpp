#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Chooses the tests of each default plan by the reference's answers, and lists the plan in
/// `Problem::plan_notes`. Skips a plan that is listed there already. The choice is cached.
void choose_default_plans(Toolchain& toolchain, Problem& problem, const Progress& progress);

}  // namespace gavel
