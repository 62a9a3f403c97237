#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

// How a solution to a problem is compiled and run, be it the reference or a contestant's.
namespace gavel {

/// Compiles with the problem's included files, flags and limits. `settings` are for a build with
/// checks or counters. Throws LanguageError.
Compilation compile_solution(Toolchain& toolchain, const Problem& problem, const Program& solution,
                             Role role, BuildSettings settings = {});

/// Why no program in this language compiles with the problem's flags; empty if one does.
std::string objection_to_flags(Toolchain& toolchain, const Problem& problem,
                               const Language& language);

/// The wall time that goes with a limit on CPU time.
Duration wall_limit_for(Duration cpu);

/// A run on `input`, with the test's arguments and files and the problem's limits, but with `cpu`
/// as its time limit.
RunRequest solution_request(const Toolchain& toolchain, const Problem& problem,
                            const Executable& solution, const Test& test, const Blob& input,
                            Duration cpu);

/// What the run printed, or wrote to the problem's output file; null if it wrote no such file.
const Blob* solution_output(const Problem& problem, const RunResult& run);

/// Why a program failed: how it ended, and the start of its stderr.
std::string describe_failure(const RunResult& run, const RunLimits& limits);

}  // namespace gavel
