#pragma once

#include <boost/json/object.hpp>

#include "judge/similarity/similarity.hpp"

namespace gavel {

/// The evidence as the HTML page and the site both show it; `SimilarityEvidence` in
/// judge/web/src/api/similarity.ts gives its form. Long programs are cut down to their passages.
boost::json::object evidence_json(const Similarity& similarity);

/// A score as people see it: a whole percentage, which is 100 only for a score of 1.
int similarity_percent(double score);

}  // namespace gavel
