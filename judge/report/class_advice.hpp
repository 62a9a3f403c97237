#pragma once

#include <string>
#include <vector>

#include "judge/report/class_summary.hpp"

namespace gavel {

/// Sentences on settings that the teacher may want to change: a comparison under which many marks
/// would differ, and tests that students could be shown.
std::vector<std::string> class_advice(const Assignment& assignment,
                                      const std::vector<RowSummary>& rows);

}  // namespace gavel
