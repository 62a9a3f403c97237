#include "generators/spec/infer/test_lines.hpp"

#include <algorithm>

#include "generators/spec/infer/lines.hpp"

namespace gavel::spec::inference {
namespace {

bool is_decimal_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }

}  // namespace

std::optional<Decimal> read_decimal(std::string_view word) {
  Decimal number;
  number.is_negative = word.starts_with('-');
  if (number.is_negative) word.remove_prefix(1);
  std::uint64_t whole = 0;
  std::size_t digits = 0;
  for (; digits < word.size() && is_decimal_digit(word[digits]); ++digits) {
    whole = whole * 10 + static_cast<std::uint64_t>(word[digits] - '0');
  }
  if (digits == 0 || digits > 19 || (whole >> 63) != 0 || (digits > 1 && word[0] == '0')) {
    return std::nullopt;
  }
  number.whole = static_cast<std::int64_t>(whole);
  if (digits == word.size()) {
    return number.is_negative && whole == 0 ? std::nullopt : std::optional(number);
  }
  number.fraction = word.substr(digits + 1);
  const bool is_real = word[digits] == '.' && !number.fraction.empty() &&
                       std::ranges::all_of(number.fraction, is_decimal_digit);
  return is_real ? std::optional(number) : std::nullopt;
}

TestLines::TestLines(std::string_view text, LineSplitting splitting) : text_(text) {
  lines_.reserve(static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1);
  std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  while (start < text.size()) {
    std::size_t end = start;
    std::uint32_t count = 0;
    for (bool in_word = false; end < text.size() && text[end] != '\n'; ++end) {
      const bool is_visible = static_cast<unsigned char>(text[end]) > ' ';
      count += static_cast<std::uint32_t>(is_visible && !in_word);
      in_word = is_visible;
    }
    std::string_view line(text.data() + start, end - start);
    while (line.ends_with('\r')) line.remove_suffix(1);
    start = end + 1;
    if (splitting == LineSplitting::OneWordPerLine) {
      for (std::uint32_t word = 0; word < count; ++word) add(take_word(line), 1);
    } else if (count > 0 || splitting == LineSplitting::AsWritten) {
      add(line, count);
    }
  }
  while (!lines_.empty() && lines_.back().words == 0) lines_.pop_back();
  for (std::size_t line = lines_.size(); line-- > 1;) {
    if (lines_[line - 1].words == lines_[line].words) lines_[line - 1].run += lines_[line].run;
  }
}

void TestLines::add(std::string_view line, std::uint32_t words) {
  lines_.push_back({static_cast<std::uint32_t>(line.data() - text_.data()),
                    static_cast<std::uint32_t>(line.size()), words});
}

bool TestLines::resembles_previous(std::size_t line) const {
  const auto begins_with_number = [&](std::size_t index) {
    std::string_view rest = text(index).substr(0, 64);
    return read_decimal(take_word(rest)).has_value();
  };
  return line > 0 && words(line) == words(line - 1) &&
         begins_with_number(line) == begins_with_number(line - 1);
}

bool TestLines::has_words_of(std::size_t line, std::string_view other) const {
  std::string_view rest = text(line);
  for (std::size_t word = 0; word < words(line); ++word) {
    if (take_word(rest) != take_word(other)) return false;
  }
  return other.empty() && line < size();
}

std::size_t TestLines::number_in_file(std::size_t line) const {
  if (line >= size()) return lines_.empty() ? 1 : number_in_file(size() - 1) + 1;
  return static_cast<std::size_t>(std::ranges::count(text_.substr(0, lines_[line].start), '\n')) +
         1;
}

}  // namespace gavel::spec::inference
