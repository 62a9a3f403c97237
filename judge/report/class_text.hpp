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

/// A file that only some reports have.
struct ExtraFile {
  std::string label;
  std::string name;  ///< Within the report's folder.
  std::string remark;
};

/// For a terminal: the class's figures, the rows that the teacher should look at, advice on the
/// settings, and the report's files.
std::string class_text(const Assignment& assignment, const std::vector<RowSummary>& rows,
                       const fs::path& folder, const std::vector<ExtraFile>& extra_files,
                       const Style& style);

}  // namespace gavel
