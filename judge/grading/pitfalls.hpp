#pragma once

#include <string>

#include "judge/model/program.hpp"
#include "judge/model/result.hpp"
#include "judge/sandbox/sandbox.hpp"

namespace gavel {

/// A sentence or two on something in the source that works on other machines and may explain the
/// verdict here; empty if there is none. It goes by the source and the verdict alone, so it tells
/// nothing of a secret test.
std::string pitfall_in(const Program& program, const Result& result, Sandbox& sandbox,
                       bool may_fork);

}  // namespace gavel
