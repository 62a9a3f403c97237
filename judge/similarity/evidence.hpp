#pragma once

#include "judge/similarity/ranking.hpp"

namespace gavel::similarity {

/// What the programs `a` and `b` of the pair have in common, line by line.
PairEvidence collect_evidence(const SimilarPair& pair, const Code& a, const Code& b,
                              const Ranking& ranking);

}  // namespace gavel::similarity
