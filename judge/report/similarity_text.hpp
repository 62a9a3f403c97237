#pragma once

#include <string>
#include <vector>

#include "judge/report/similarity_report.hpp"
#include "judge/report/terminal.hpp"

// What `gavel similar` prints.

namespace gavel {

struct ProblemSimilarity {
  std::string problem;  ///< Its id; empty if no problem was named.
  SimilarityReport report;
};

/// The highest pairs, and where the page is.
std::string similarity_text(const std::string& title, const SimilarityReport& report,
                            const fs::path& page, const Style& style);

/// The pairs of all problems in one list, the highest first.
std::string similar_pairs_json(const std::vector<ProblemSimilarity>& problems);

}  // namespace gavel
