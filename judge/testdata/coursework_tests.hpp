#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Puts the problem's unit tests, with their points, in place of the one test that stands for them.
/// A test that skips itself with the reference is left out. Throws UserError if the reference fails
/// one.
void make_unit_tests(Toolchain& toolchain, Problem& problem, const Progress& progress);

/// Gives `Test::full_feedback` to the tests that gavel.yaml shows. Throws UserError if a name there
/// fits no test.
void mark_shown_tests(Problem& problem);

}  // namespace gavel
