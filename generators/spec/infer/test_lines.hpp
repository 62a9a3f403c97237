#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

namespace gavel::spec::inference {

/// What counts as a line of a test.
enum class LineSplitting { AsWritten, WithoutEmptyLines, OneWordPerLine };

/// Removes the first word from `rest` and returns it.
inline std::string_view take_word(std::string_view& rest) {
  const char* at = rest.data();
  const char* const end = at + rest.size();
  while (at != end && static_cast<unsigned char>(*at) <= ' ') ++at;
  const char* const start = at;
  while (at != end && static_cast<unsigned char>(*at) > ' ') ++at;
  rest = {at, static_cast<std::size_t>(end - at)};
  return {start, static_cast<std::size_t>(at - start)};
}

/// A number as a spec wants it written, with a whole part that fits 63 bits.
struct Decimal {
  bool is_negative = false;
  std::int64_t whole = 0;
  std::string_view fraction;
};

std::optional<Decimal> read_decimal(std::string_view word);

inline constexpr std::int64_t kNoInteger = std::numeric_limits<std::int64_t>::min();
/// `kNoInteger` if the word is none.
inline std::int64_t read_integer(std::string_view word) {
  const bool is_negative = word.starts_with('-');
  if (is_negative) word.remove_prefix(1);
  if (word.empty() || word.size() > 19 || (word[0] == '0' && (word.size() > 1 || is_negative)))
    return kNoInteger;
  std::uint64_t whole = 0;
  for (const char symbol : word) {
    const auto digit = static_cast<unsigned char>(symbol - '0');
    if (digit > 9) return kNoInteger;
    whole = whole * 10 + digit;
  }
  if ((whole >> 63) != 0) return kNoInteger;
  return is_negative ? -static_cast<std::int64_t>(whole) : static_cast<std::int64_t>(whole);
}

/// A test cut into lines, without the empty ones at its end. The text must outlive it.
class TestLines {
 public:
  TestLines(std::string_view text, LineSplitting splitting);

  std::size_t size() const { return lines_.size(); }
  /// Past the end, lines are empty.
  std::string_view text(std::size_t line) const {
    return line < size() ? text_.substr(lines_[line].start, lines_[line].length) : "";
  }
  std::size_t words(std::size_t line) const { return line < size() ? lines_[line].words : 0; }
  /// How many lines in a row, from this one on, have as many words as it.
  std::size_t run(std::size_t line) const { return line < size() ? lines_[line].run : 0; }

  /// Whether the line has as many words as the one before it, and begins with a number if and only
  /// if that one does.
  bool resembles_previous(std::size_t line) const;
  /// Whether the line has the words of `other`, which has single spaces between them.
  bool has_words_of(std::size_t line, std::string_view other) const;
  /// The line's number in the file, from 1.
  std::size_t number_in_file(std::size_t line) const;

 private:
  struct Span {
    std::uint32_t start = 0;
    std::uint32_t length = 0;
    std::uint32_t words = 0;
    std::uint32_t run = 1;
  };

  void add(std::string_view line, std::uint32_t words);

  std::string_view text_;
  std::vector<Span> lines_;
};

}  // namespace gavel::spec::inference
