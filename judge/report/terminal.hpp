#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/parallel.hpp"
#include "judge/model/verdict.hpp"

namespace gavel {

/// Colours text, or leaves it plain. It escapes nothing: pass users' text through `printable`.
struct Style {
  bool colour = false;

  /// With colour if stdout is a terminal and NO_COLOR is not set.
  static Style for_stdout();

  std::string bold(std::string_view text) const;
  std::string dim(std::string_view text) const;
  std::string good(std::string_view text) const;
  std::string bad(std::string_view text) const;
  std::string warning(std::string_view text) const;
  /// The verdict's code, in its colour.
  std::string verdict(Verdict verdict) const;
};

/// The columns that text takes on a terminal; colours take none.
std::size_t display_width(std::string_view text);

/// Lines up rows in columns, two spaces apart. `alignment` has an 'l' or 'r' for each column.
std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         std::string_view alignment, std::string_view indent = "");

/// One line on stderr that is rewritten as work goes on and wiped at the end. It shows nothing
/// unless stderr is a terminal. Safe to share between threads.
class StatusLine {
 public:
  StatusLine();
  ~StatusLine();

  /// Redraws at most twenty times a second.
  void show(std::string_view text);
  void clear();
  /// Shows a stage's name, a bar, the count and the time remaining.
  Progress progress();

 private:
  bool enabled_;
  std::mutex mutex_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point last_drawn_;
};

}  // namespace gavel
