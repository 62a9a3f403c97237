#pragma once

#include <string>
#include <vector>

#include "judge/report/class_summary.hpp"

namespace gavel {

/// For each problem that has two programs or more, writes into `folder` the page that shows similar
/// ones side by side. Returns the sections of `index.html` that lead to those pages.
std::string write_similarity_pages(const fs::path& folder, const Assignment& assignment,
                                   const std::vector<RowSummary>& rows);

}  // namespace gavel
