#include "judge/classroom/moodle_worksheet.hpp"

#include <algorithm>
#include <array>

#include "judge/base/text.hpp"
#include "judge/classroom/names.hpp"

namespace gavel {
namespace {

using TableRows = std::vector<const CsvTable::Row*>;

/// The word of a cell such as "Participant 501"; empty for a cell of any other form.
std::string word_before_number(const std::string& cell) {
  const std::vector<NameWord> words = words_of_name(cell);
  if (words.size() < 2 || !parse_integer(words.back().key)) return "";
  std::string word = name_key(cell.substr(0, words.back().begin));
  return word.find_first_of("0123456789") == std::string::npos ? word : "";
}

bool means_participant(const std::string& word) {
  return std::ranges::any_of(
      std::array{"participant", "partecipante", "teilnehmer", "deelnemer", "deltagare", "deltager",
                 "deltaker", "uczestnik", "участник", "参加者", "参与者"},
      [&](const char* known) { return word.starts_with(name_key(known)); });
}

bool all_cells(const TableRows& rows, std::size_t column, const auto& test) {
  return std::ranges::all_of(
      rows, [&](const CsvTable::Row* row) { return test(plain_cell(row->cells[column])); });
}

/// Moodle puts the maximum, which is the same for all, right after the grade.
std::optional<std::size_t> column_of_maximum(const TableRows& rows, std::size_t first) {
  for (std::size_t column = rows[0]->cells.size(); column-- > first + 2;) {
    const std::optional<double> most = parse_platform_number(rows[0]->cells[column]);
    const auto is_most = [&](const std::string& cell) {
      return parse_platform_number(cell) == most;
    };
    const auto is_grade = [&](const std::string& cell) {
      return cell.empty() || parse_platform_number(cell).value_or(*most + 1) <= *most;
    };
    if (most > 0 && all_cells(rows, column, is_most) && all_cells(rows, column - 1, is_grade)) {
      return column;
    }
  }
  return std::nullopt;
}

/// Between the name and the grade, the one column that holds words in every row.
std::optional<std::size_t> column_of_status(const TableRows& rows, const MoodleColumns& columns) {
  if (!columns.grade) return std::nullopt;
  // With blind marking there is no name.
  if (*columns.grade == columns.identifier + 2) return columns.identifier + 1;
  const auto is_words = [](const std::string& cell) {
    return !cell.empty() && cell.find('@') == std::string::npos && !parse_platform_number(cell);
  };
  std::vector<std::size_t> found;
  for (std::size_t column = columns.identifier + 2; column < *columns.grade; ++column) {
    if (all_cells(rows, column, is_words)) found.push_back(column);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

MoodleColumns find_other_columns(const CsvTable& table, const TableRows& rows,
                                 std::size_t identifier) {
  MoodleColumns columns{
      .identifier = identifier,
      .status = find_heading(table, {"status", "statut", "estado", "stato", "статус", "状态"}),
      .grade = find_heading(table, {"grade", "bewertung"}),
      .maximum = find_heading(table, {"maximum grade", "bestwertung"})};
  if (!columns.maximum) {
    const std::optional<std::size_t> found = column_of_maximum(rows, identifier);
    if (found && columns.grade.value_or(*found - 1) == *found - 1) {
      columns.maximum = found;
      columns.grade = *found - 1;
    }
  } else if (columns.grade && *columns.grade < *columns.maximum) {
    // A field of the students' profiles may be headed "Grade" too.
    const std::vector<std::string>& headings = table.header.cells;
    if (headings[*columns.maximum - 1] == headings[*columns.grade])
      columns.grade = *columns.maximum - 1;
  }
  if (!columns.status) columns.status = column_of_status(rows, columns);
  const auto is_address = [](const std::string& cell) {
    return cell.find('@') != std::string::npos;
  };
  for (std::size_t column = table.header.cells.size(); column-- > 0;) {
    if (all_cells(rows, column, is_address)) columns.email = column;
  }
  const std::size_t next = identifier + 1;
  if (next < table.header.cells.size() && next != columns.status && next != columns.grade) {
    columns.name = next;
  }
  return columns;
}

/// Whether a cell from `first` on holds the time of a submission, or of its grading.
bool has_date(const CsvTable::Row& row, std::size_t first) {
  return std::any_of(row.cells.begin() + first, row.cells.end(), [](const std::string& cell) {
    const std::size_t colon = cell.rfind(':');
    const bool has_clock = colon != std::string::npos && parse_integer(cell.substr(colon + 1, 2));
    return has_clock || std::ranges::any_of(words_of_name(cell), [](const NameWord& word) {
             return word.key.size() == 4 && word.key.starts_with("20") && parse_integer(word.key);
           });
  });
}

}  // namespace

std::optional<double> parse_platform_number(std::string_view cell) {
  std::string text = replaced(plain_cell(cell), ",", ".");
  while (text.find('.') != text.rfind('.')) text.erase(text.find('.'), 1);
  return parse_real(text);
}

std::optional<MoodleColumns> find_moodle_columns(const CsvTable& table) {
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    std::map<std::string, TableRows> rows_by_word;
    for (const CsvTable::Row& row : table.rows) {
      const std::string word = word_before_number(row.cells[column]);
      if (!word.empty()) rows_by_word[word].push_back(&row);
    }
    if (rows_by_word.size() != 1) continue;
    const auto& [word, rows] = *rows_by_word.begin();
    const MoodleColumns columns = find_other_columns(table, rows, column);
    // In an unknown language, only Moodle's whole layout tells "Osallistuja 7" from "Seat 7".
    const bool has_layout =
        column == 0 && word.size() > 3 && columns.grade && columns.maximum && columns.status;
    if (means_participant(word) || has_layout) return columns;
  }
  return std::nullopt;
}

bool is_participant_row(const CsvTable::Row& row, const MoodleColumns& columns) {
  return !word_before_number(row.cells[columns.identifier]).empty();
}

std::map<int, Lateness> lateness_by_line(const CsvTable& table, const MoodleColumns& columns) {
  std::map<int, Lateness> lateness;
  if (!columns.status) return lateness;
  const std::size_t after = std::max(*columns.status, columns.maximum.value_or(0)) + 1;
  const auto is_dated = [&](const CsvTable::Row& row) { return has_date(row, after); };
  const bool has_dates = std::ranges::any_of(table.rows, is_dated);
  for (const CsvTable::Row& row : table.rows) {
    // Without a submission, a length of time in the status is how long the work is overdue.
    lateness[row.line] =
        has_dates && !is_dated(row)
            ? late_by_at_least({}, "The worksheet shows no submission, so it may be too old.")
            : parse_moodle_status(plain_cell(row.cells[*columns.status]));
  }
  return lateness;
}

}  // namespace gavel
