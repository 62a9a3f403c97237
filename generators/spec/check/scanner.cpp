#include "generators/spec/check/scanner.hpp"

#include <cstring>
#include <utility>

#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

constexpr std::size_t kBufferSize = std::size_t{64} * 1024;
/// More than any number that a spec allows.
constexpr std::size_t kLookahead = 80;
constexpr std::string_view kBlanks = " \n\r\t";

bool is_decimal_digit(char symbol) { return static_cast<unsigned char>(symbol - '0') < 10; }

/// Adds the digits at `next` to `units`, but no more than one too many. Returns their count.
inline int take_digits(const char*& next, Int& units, int room) {
  const char* const start = next;
  if (units == 0) {
    std::uint64_t small = 0;
    for (; is_decimal_digit(*next) && next - start < 18; ++next) small = small * 10 + (*next - '0');
    units = small;
  }
  for (; is_decimal_digit(*next) && next - start <= room; ++next)
    units = units * 10 + (*next - '0');
  return static_cast<int>(next - start);
}

std::string token_name(std::string_view rest) {
  if (rest.empty()) return "the end of the file";
  if (rest.starts_with("\xef\xbb\xbf")) return "a byte-order mark";
  if (rest.starts_with("\xff\xfe") || rest.starts_with("\xfe\xff")) return "text in UTF-16";
  if (rest.starts_with(" \n")) return "a space at the end of the line";
  if (rest[0] == '\n') return "the end of the line";
  if (rest[0] == '\r') return "a carriage return (a Windows line end)";
  if (rest[0] == '\t') return "a tab";
  const std::size_t end = rest.find_first_of(kBlanks, 1);
  if (rest[0] != ' ') return in_quotes(rest.substr(0, end));
  return end == 1 ? "spaces" : "a space and " + in_quotes(rest.substr(1, end - 1));
}

void check_brackets(const Variable& variable, const std::string& text, Position start) {
  const auto refuse_at = [&](std::size_t index, const std::string& reason) {
    refuse({start.line, start.column + index}, variable.place,
           variable.name + " is not balanced: this " + in_quotes({&text[index], 1}) + reason);
  };
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::size_t rank = variable.brackets.find(text[index]);
    if (rank % 2 == 0) {
      open.push_back(index);
      continue;
    }
    if (open.empty()) refuse_at(index, " closes nothing");
    if (text[open.back()] != variable.brackets[rank - 1]) {
      refuse_at(index, " would close " + in_quotes({&text[open.back()], 1}));
    }
    open.pop_back();
  }
  if (!open.empty()) refuse_at(open.back(), " is never closed");
}

}  // namespace

Scanner::Scanner(const Source& source, std::size_t size_hint)
    : source_(source), buffer_(std::min(size_hint + kLookahead, kBufferSize) + 1) {}

void Scanner::refill(std::size_t wanted) {
  if (exhausted_) return;
  std::memmove(buffer_.data(), buffer_.data() + at_, end_ - at_);
  dropped_ += at_;
  end_ -= at_;
  at_ = 0;
  if (buffer_.size() <= wanted) buffer_.resize(wanted + 1);
  while (end_ < wanted && !exhausted_) {
    const std::size_t count = source_({buffer_.data() + end_, buffer_.size() - 1 - end_});
    exhausted_ = count == 0;
    end_ += count;
  }
  buffer_[end_] = '\0';
}

bool Scanner::looks_at(std::string_view word, bool or_space) {
  const std::string_view rest = ahead(word.size() + 1);
  if (!rest.starts_with(word)) return false;
  // A wrong line end is best reported as such, once the word has been taken.
  if (rest.size() == word.size()) return true;
  const char after = rest[word.size()];
  return after == '\n' || after == '\r' || (or_space && after == ' ');
}

void Scanner::end_line(Place rule) {
  if (!ahead(1).starts_with('\n')) unexpected("the end of the line", rule);
  ++at_;
  ++line_;
  line_start_ = dropped_ + at_;
}

void Scanner::unexpected(const std::string& wanted, Place rule) {
  const bool is_empty_line = position().column == 1 && ahead(1).starts_with('\n');
  const std::string found =
      is_empty_line ? "an empty line" : token_name(ahead(kLookahead).substr(0, kLookahead));
  refuse(position(), rule, "expected " + wanted + ", found " + found);
}

void Scanner::malformed(const Variable& variable, const std::string& reason) {
  const std::string found = token_name(ahead(kLookahead).substr(0, kLookahead));
  refuse(position(), variable.place, variable.name + " is " + found + ", which " + reason);
}

Int Scanner::number(const Variable& variable) {
  const std::string_view rest = ahead(kLookahead);
  const bool negative = *rest.data() == '-';
  const char* const first = rest.data() + (negative ? 1 : 0);
  const char* next = first;
  Int units = 0;
  const int room = kMaxDigits - variable.decimals;
  const int digits = take_digits(next, units, room);
  if (digits > room) malformed(variable, "has too many digits");
  int decimals = 0;
  if (variable.kind == Variable::Kind::Real && *next == '.' && is_decimal_digit(next[1])) {
    decimals = take_digits(++next, units, variable.decimals);
    if (decimals > variable.decimals) {
      malformed(variable, "has more than " + std::to_string(variable.decimals) + " decimals");
    }
  }
  if (digits == 0 || *next > ' ') {
    const bool integer = variable.kind == Variable::Kind::Integer;
    unexpected((integer ? "the integer " : "the number ") + variable.name, variable.place);
  }
  if (*first == '0' && digits > 1) malformed(variable, "has a leading zero");
  // "-0.00" is how printf writes a tiny negative number.
  if (negative && units == 0 && decimals == 0) malformed(variable, "is a negative zero");
  if (decimals < variable.least_decimals) {
    malformed(variable,
              variable.least_decimals == 1
                  ? "has no decimals"
                  : "has fewer than " + std::to_string(variable.least_decimals) + " decimals");
  }
  at_ += next - rest.data();
  if (decimals < variable.decimals) units *= power_of_ten(variable.decimals - decimals);
  return negative ? -units : units;
}

Int Scanner::word(const Variable& variable) {
  for (std::size_t index = 0; index < variable.words.size(); ++index) {
    if (!looks_at(variable.words[index], true)) continue;
    at_ += variable.words[index].size();
    return index;
  }
  unexpected(variable.name + " (" + listed(variable.words, " or ") + ")", variable.place);
}

Int Scanner::count_words(Int most) {
  Int words = 0;
  bool in_word = false;
  std::string_view rest = ahead(1);
  for (std::size_t index = 0; words <= most; ++index) {
    if (index == rest.size()) rest = ahead(2 * index + 1);
    if (index == rest.size() || rest[index] == '\n') break;
    const bool was_in_word = std::exchange(in_word, kBlanks.find(rest[index]) == kBlanks.npos);
    if (in_word && !was_in_word) ++words;
  }
  return words;
}

void Scanner::take_run(const Alphabet& alphabet, Int most, std::string& text) {
  while (most > 0) {
    const std::string_view rest = ahead(1);
    const auto limit = static_cast<std::size_t>(std::min<Int>(most, rest.size()));
    std::size_t count = 0;
    while (count < limit && alphabet.has(rest[count])) ++count;
    if (count == 0) return;
    text += rest.substr(0, count);
    at_ += count;
    most -= count;
  }
}

void Scanner::text(const Variable& variable, Int longest, Value& value) {
  const std::string_view start = ahead(3);
  const bool negative = variable.may_be_negative && start.starts_with('-');
  if (variable.kind == Variable::Kind::Digits) {
    const char* const first = start.data() + (negative ? 1 : 0);
    if (*first == '0' && is_decimal_digit(first[1])) malformed(variable, "has a leading zero");
    if (*first == '0' && negative) malformed(variable, "is a negative zero");
  }
  const Position position_of_text = position();
  value.text = negative ? "-" : "";
  const Int sign = std::ssize(value.text);
  at_ += value.text.size();
  take_run(variable.first, 1, value.text);
  const bool begun = std::ssize(value.text) > sign;
  if (begun) take_run(variable.alphabet, longest, value.text);
  value.units = std::ssize(value.text) - sign;
  if (value.units > longest) {
    refuse(position_of_text, variable.range.place,
           "the length of " + variable.name + " is above " + to_string({longest}));
  }
  const std::string_view rest = ahead(1);
  if (!rest.empty() && kBlanks.find(rest[0]) == std::string_view::npos) {
    const Alphabet& alphabet = begun ? variable.alphabet : variable.first;
    refuse(
        position(), variable.place,
        variable.name +
            (begun || alphabet.symbols == variable.alphabet.symbols ? " holds " : " starts with ") +
            in_quotes(rest.substr(0, 1)) + ", which is not among " + in_quotes(alphabet.symbols));
  }
  if (begun && !variable.last.symbols.empty() && !variable.last.has(value.text.back())) {
    refuse({line_, position().column - 1}, variable.place,
           variable.name + " ends with " + in_quotes({&value.text.back(), 1}) +
               ", which is not among " + in_quotes(variable.last.symbols));
  }
  if (!variable.brackets.empty()) check_brackets(variable, value.text, position_of_text);
}

}  // namespace gavel::spec
