#pragma once

#include <string>
#include <vector>

#include "judge/report/class_summary.hpp"

namespace gavel {

/// The teacher's self-contained `index.html`. It names the secret tests, and every student.
std::string class_page(const Assignment& assignment, const std::vector<RowSummary>& rows);

}  // namespace gavel
