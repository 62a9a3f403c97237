#pragma once

#include <vector>

#include "judge/model/problem.hpp"

namespace gavel {

/// One diagnostic for each made test that differs from its entry in the problem's `tests.lock`,
/// saying whether its recipe changed or its generator is not deterministic. Errors are differences;
/// warnings are tests without an entry and entries without a test. Call `make_tests` first.
std::vector<Diagnostic> compare_with_lock(const Problem& problem);

/// Adds the entries that `tests.lock` lacks. With `update`, it also rewrites those that differ and
/// drops those without a test. The file is left alone if nothing changes.
void write_lock(const Problem& problem, bool update);

}  // namespace gavel
