#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Makes sure that this machine has what the teacher's settings need: make, sanitizers, a test
/// framework, and a compiler that knows the flags. Otherwise every student would fail for it.
/// Throws UserError.
void check_coursework_tools(Toolchain& toolchain, const Problem& problem);

}  // namespace gavel
