#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "judge/base/files.hpp"

namespace gavel {

/// A column that the reader of a table looks for.
struct CsvColumn {
  std::string name;
  /// Other headings that mean the same, the best first. Headings are compared without regard to
  /// letter case, spaces and punctuation: "E-Mail" is "email".
  std::vector<std::string> aliases;
  bool required = false;
};

struct CsvRow {
  int line = 0;  ///< Where it starts in the file.
  /// By `CsvColumn::name`, trimmed. Every column asked for is here, empty if the file lacks it.
  std::map<std::string, std::string> cells;
};

inline constexpr Bytes kCsvSizeLimit = 16 * kMiB;
inline constexpr std::size_t kCsvCellLimit = 2'000'000;
inline constexpr std::size_t kCsvRowLimit = 100'000;
inline constexpr Bytes kCsvValueLimit = 300;  ///< In the columns that are read.

/// Reads a table as spreadsheets save it: Unicode text, cells parted by commas, semicolons, tabs or
/// bars, any line ends. The header is the row near the top that names the most `columns`. What
/// stands above it, empty rows, repeats of the header and other columns are left out.
/// Throws UserError.
std::vector<CsvRow> parse_csv(std::string_view bytes, const std::string& file_name,
                              const std::vector<CsvColumn>& columns);
std::vector<CsvRow> load_csv(const fs::path& path, const std::vector<CsvColumn>& columns);

/// A whole table, for a caller that finds columns by what they hold, or that writes it back.
struct CsvTable {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;  ///< As they were written, and as many as the header has.
  };
  Row header;
  std::vector<Row> rows;  ///< Those below the header, without empty ones and repeats of it.
  char separator = ',';
  bool has_byte_order_mark = false;
};

/// Reads a table as `load_csv` does. If no row names any of `columns`, the header is the first of
/// the fullest rows near the top.
CsvTable load_table(const fs::path& path, const std::vector<CsvColumn>& columns);
/// The table with its cells unchanged, in UTF-8.
std::string table_as_csv(const CsvTable& table);

/// A cell of a `CsvTable` without the space around it, and with plain spaces for no-break ones.
std::string plain_cell(std::string_view cell);
/// The first column that has one of these headings, compared as `CsvColumn::aliases` are.
std::optional<std::size_t> find_heading(const CsvTable& table,
                                        const std::vector<std::string>& headings);

using CsvCell = std::variant<std::string, double>;

/// What a spreadsheet expects depends on its user's country.
enum class CsvStyle {
  Comma,      ///< 1.5,2.5
  Semicolon,  ///< 1,5;2,5
};

/// A table for Excel and LibreOffice: UTF-8 with a byte-order mark, and CRLF. Text that they would
/// take for a formula gets an apostrophe in front.
std::string format_csv(const std::vector<std::vector<CsvCell>>& rows,
                       CsvStyle style = CsvStyle::Comma);

}  // namespace gavel
