#include "judge/report/terminal.hpp"

#include <algorithm>
#include <cstdio>
#include <cwchar>
#include <memory>
#include <utility>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "judge/base/text.hpp"
#include "judge/base/utf8_locale.hpp"

namespace gavel {
namespace {

std::string painted(const Style& style, const char* code, std::string_view text) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::size_t stderr_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string time_remaining(std::chrono::duration<double> elapsed, std::size_t done,
                           std::size_t left) {
  if (done == 0 || elapsed.count() < 1) return "";
  const auto seconds = static_cast<long>(elapsed.count() * left / done) + 1;
  if (seconds < 90) return fmt::format("  {} s left", seconds);
  return fmt::format("  {} min left", (seconds + 30) / 60);
}

}  // namespace

Style Style::for_stdout() {
  return {::isatty(STDOUT_FILENO) != 0 && !environment_value("NO_COLOR") &&
          environment_value("TERM") != "dumb"};
}

std::string Style::bold(std::string_view text) const { return painted(*this, "1", text); }
std::string Style::dim(std::string_view text) const { return painted(*this, "2", text); }
std::string Style::good(std::string_view text) const { return painted(*this, "32", text); }
std::string Style::bad(std::string_view text) const { return painted(*this, "31", text); }
std::string Style::warning(std::string_view text) const { return painted(*this, "33", text); }

std::string Style::verdict(Verdict verdict) const {
  const std::string_view code = code_of(verdict);
  if (verdict == Verdict::AC) return good(code);
  if (verdict == Verdict::WA) return bad(code);
  if (verdict == Verdict::RTE || verdict == Verdict::JE) return painted(*this, "35", code);
  return warning(code);
}

std::size_t display_width(std::string_view text) {
  const Utf8Locale locale;
  std::size_t width = 0;
  bool in_colour_code = false;
  for (const wchar_t c :
       boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size())) {
    if (c == '\x1b' || in_colour_code) {
      in_colour_code = c != 'm';
    } else {
      width += std::max(::wcwidth(c), 0);
    }
  }
  return width;
}

std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         std::string_view alignment, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += i < alignment.size() && alignment[i] == 'r' ? padding + row[i] : row[i] + padding;
      line += "  ";
    }
    table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

StatusLine::StatusLine()
    : enabled_(::isatty(STDERR_FILENO) != 0 && environment_value("TERM") != "dumb") {}

StatusLine::~StatusLine() { clear(); }

void StatusLine::show(std::string_view text) {
  if (!enabled_) return;
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (shown_ && now - last_drawn_ < std::chrono::milliseconds(50)) return;
  last_drawn_ = now;
  shown_ = true;
  const std::string line = shortened(printable_line(text), stderr_columns() - 1);
  std::fputs(("\r" + line + "\x1b[K").c_str(), stderr);
}

void StatusLine::clear() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(shown_, false)) std::fputs("\r\x1b[K", stderr);
}

Progress StatusLine::progress() {
  struct Stage {
    std::string name;
    std::size_t done_at_start = 0;
    std::chrono::steady_clock::time_point start;
  };
  return [this, stage = std::make_shared<Stage>()](const char* name, std::size_t done,
                                                   std::size_t total) {
    constexpr std::size_t kBarWidth = 20;
    const auto now = std::chrono::steady_clock::now();
    if (stage->name != name || done < stage->done_at_start) {
      *stage = {name, done, now};
      clear();
    }
    if (total == 0 || done > total) {
      show(done == 0 ? name : fmt::format("{} {}", name, done));
      return;
    }
    show(fmt::format(
        "{} [{:<{}}] {}/{}{}", name, std::string(kBarWidth * done / total, '#'), kBarWidth, done,
        total, time_remaining(now - stage->start, done - stage->done_at_start, total - done)));
  };
}

}  // namespace gavel
