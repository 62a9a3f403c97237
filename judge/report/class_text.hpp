#pragma once

#include <string>
#include <vector>

#include "judge/base/csv.hpp"
#include "judge/report/class_summary.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// `grades.csv`, as docs/teacher.md describes it.
std::string grades_csv(const Assignment& assignment, const std::vector<RowSummary>& rows,
                       CsvStyle style);

/// For a terminal: the class's figures, and the rows that the teacher should look at.
std::string class_text(const Assignment& assignment, const std::vector<RowSummary>& rows,
                       const fs::path& folder, const Style& style);

}  // namespace gavel
