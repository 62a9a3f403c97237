#pragma once

#include <vector>

#include "judge/testdata/plan/candidate_pool.hpp"

namespace gavel {

/// Adds small candidates whose strings hold the words that the reference's source quotes, or
/// misspellings of them. Chance never writes a word that a solution looks for. Words that the
/// reference only prints are left out, so the pool must already have its other small candidates.
std::vector<Candidate*> add_inputs_with_quoted_words(CandidatePool& pool, const Program& reference);

}  // namespace gavel
