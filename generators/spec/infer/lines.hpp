#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace gavel::spec::inference {

using Words = std::vector<std::string_view>;

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Space, tab, carriage return, and the end-of-file mark of DOS.
inline bool is_blank(char symbol) {
  return symbol == ' ' || symbol == '\t' || symbol == '\r' || symbol == '\x1a';
}

/// Reads a test line by line, and forgives what editors do to a file: a byte-order mark, CR LF,
/// spare blanks and a missing last line feed.
class LineReader {
 public:
  explicit LineReader(std::string_view text)
      : rest_(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0)) {}

  bool at_end() const { return rest_.empty(); }

  /// The next line, without its line end.
  std::string_view next_line() {
    const std::size_t end = rest_.find('\n');
    std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);

    while (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

 private:
  std::string_view rest_;
};

/// Replaces `words` by those of the line.
inline void split_line(std::string_view line, Words& words) {
  words.clear();
  const char* at = line.data();
  const char* const end = at + line.size();
  while (true) {
    while (at != end && is_blank(*at)) ++at;
    if (at == end) return;
    const char* const start = at;
    while (at != end && (*at > ' ' || !is_blank(*at))) ++at;
    words.emplace_back(start, static_cast<std::size_t>(at - start));
  }
}

}  // namespace gavel::spec::inference
