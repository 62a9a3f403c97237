#pragma once

#include "generators/spec/candidates.hpp"
#include "judge/testdata/plan/candidate_pool.hpp"

namespace gavel {

/// An input that is made by editing has no recipe, so tests.lock holds its text. This is its limit.
inline constexpr Bytes kLongestEditedInput = 4 * kKiB;

/// Adds small and medium candidates: random ones, edits of those with rare answers, and near
/// misses. Each round has four times as many as the last. Returns false if it left rounds out
/// because the reference is slow.
bool add_small_inputs(CandidatePool& pool, const spec::Candidates& requests, int rounds,
                      const Progress& progress);

}  // namespace gavel
