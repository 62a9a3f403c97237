#pragma once

#include "judge/grading/engine.hpp"
#include "judge/model/problem.hpp"

namespace gavel {

/// Makes a loaded problem ready to judge: makes its tests, and infers its time limit from the
/// examples if it states none. Throws UserError if the package is unusable.
void prepare_problem(Engine& engine, Problem& problem, const Progress& progress = {});

}  // namespace gavel
