#pragma once

#include <optional>

#include "judge/classroom/input_pool.hpp"
#include "judge/classroom/program_outputs.hpp"
#include "judge/model/gradebook.hpp"

namespace gavel {

/// The bug of a program that was graded on all tests; absent if it fails none. Two programs get the
/// same id if they print the same wrong things on the pool. Those that pass the whole pool must
/// fail the same tests, and print the same on the smallest of them. Those that do not compile must
/// have the same kind of first error.
std::optional<Bug> find_bug(const Problem& problem, const Result& result, const InputPool& pool,
                            ProgramOutputs& outputs);

}  // namespace gavel
