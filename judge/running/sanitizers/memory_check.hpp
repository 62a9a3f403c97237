#pragma once

#include "judge/running/jury.hpp"

namespace gavel {

/// For a solution that has passed the test in `cpu` or less. If the problem has `memory_check` and
/// the solution is in C or C++, runs it once more, built with sanitizers. A leak or undefined
/// behaviour makes the decision RTE. If the check cannot finish, the verdict stays and the messages
/// say so.
void apply_memory_check(Toolchain& toolchain, const Problem& problem, const Executable& solution,
                        const Test& test, Duration cpu, Decision& decision,
                        const std::stop_token& stop = {});

}  // namespace gavel
