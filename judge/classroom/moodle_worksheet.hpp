#pragma once

#include <map>
#include <optional>

#include "judge/base/csv.hpp"
#include "judge/classroom/lateness.hpp"

namespace gavel {

/// Where the columns of Moodle's grading worksheet are.
struct MoodleColumns {
  std::size_t identifier = 0;  ///< "Participant 123".
  std::optional<std::size_t> name;
  std::optional<std::size_t> email;
  std::optional<std::size_t> status;
  std::optional<std::size_t> grade;
  std::optional<std::size_t> maximum;
};

/// Absent if the table is no such worksheet. Its headings are in the teacher's language, so where
/// they are unknown, columns are told by what they hold and by Moodle's order.
std::optional<MoodleColumns> find_moodle_columns(const CsvTable& table);

/// Whether a row is a participant's, and not one that a spreadsheet has added.
bool is_participant_row(const CsvTable::Row& row, const MoodleColumns& columns);

/// How late each row's student handed in. Empty if the worksheet has no status.
std::map<int, Lateness> lateness_by_line(const CsvTable& table, const MoodleColumns& columns);

/// A number as a platform writes it, with a decimal point or a decimal comma.
std::optional<double> parse_platform_number(std::string_view cell);

}  // namespace gavel
