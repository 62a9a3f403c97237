#include "checkers/pieces.hpp"

#include <algorithm>

#include "checkers/bytes.hpp"
#include "checkers/excerpt.hpp"

namespace gavel::check {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";
constexpr std::string_view kWideSpace = "\u3000";

char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : ' '; }

bool is_ascii_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

/// The bytes of the UTF-8 character at the start; 1 for a byte that starts none.
std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  if (static_cast<unsigned char>(text[0]) < 0xc0) return length;
  while (length < 4 && (byte_at(text, length) & 0xc0) == 0x80) ++length;
  return length;
}

/// The scripts up to U+1FFF, which part their words by spaces.
bool starts_with_letter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(byte_at(text, 0));
  return is_ascii_letter(static_cast<char>(lead)) || (lead >= 0xc3 && lead <= 0xe1);
}

/// From U+3040 to U+DFFF: kana, ideographs and hangul.
bool starts_with_ideograph(std::string_view text) {
  return text >= "\u3040" && static_cast<unsigned char>(text[0]) <= 0xed;
}

std::size_t after_digits(std::string_view text, std::size_t at) {
  while (is_digit(byte_at(text, at))) ++at;
  return at;
}

/// 0 if no number starts here. Right after a word or a number, '-' and '.' are signs, as in 1-10.
std::size_t number_length(std::string_view text, bool follows_word) {
  if (follows_word && !is_digit(text[0])) return 0;
  const std::size_t start = text[0] == '-' ? 1 : 0;
  std::size_t end = after_digits(text, start);
  if (byte_at(text, end) == '.' && is_digit(byte_at(text, end + 1))) {
    end = after_digits(text, end + 1);
  }
  if (end == start) return 0;
  const char sign = byte_at(text, end + 1);
  const std::size_t exponent = end + (sign == '+' || sign == '-' ? 2 : 1);
  const bool has_exponent = (byte_at(text, end) | 0x20) == 'e' && is_digit(byte_at(text, exponent));
  return has_exponent ? after_digits(text, exponent) : end;
}

std::size_t word_length(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::string_view rest = text.substr(end);
    const bool joins = rest[0] == '_' || (rest[0] == '\'' && is_ascii_letter(byte_at(rest, 1)));
    if (!starts_with_letter(rest) && !is_digit(rest[0]) && !joins) break;
    end += character_length(rest);
  }
  return end;
}

bool is_blank(std::string_view character) {
  return is_space(character[0]) || character == kNoBreakSpace || character == kWideSpace;
}

std::string quoted_piece(const std::vector<Piece>& pieces, std::size_t index) {
  if (index >= pieces.size()) return "the end of the output";
  Excerpt excerpt;
  excerpt.add_after(pieces[index].text);
  return excerpt.text();
}

std::size_t line_of_piece(const std::vector<Piece>& pieces, std::size_t index) {
  return pieces.empty() ? 1 : pieces[std::min(index, pieces.size() - 1)].line;
}

}  // namespace

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  std::size_t line = 1;
  bool follows_word = false;
  while (!text.empty()) {
    Piece piece{Piece::Kind::Sign, text.substr(0, character_length(text)), line};
    if (const std::size_t length = number_length(text, follows_word)) {
      piece = {Piece::Kind::Number, text.substr(0, length), line};
    } else if (starts_with_letter(text)) {
      piece = {Piece::Kind::Word, text.substr(0, word_length(text)), line};
    }
    follows_word = piece.kind != Piece::Kind::Sign;
    if (starts_with_ideograph(text)) piece.kind = Piece::Kind::Word;
    if (!is_blank(piece.text)) pieces.push_back(piece);
    if (text[0] == '\n') ++line;
    text.remove_prefix(piece.text.size());
  }
  return pieces;
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) byte = folded(byte);
  return lower;
}

bool PieceComparison::agree(const Piece& answer, const Piece& output) const {
  if (answer.text == output.text) return true;
  if (!case_sensitive_ && in_lower_case(answer.text) == in_lower_case(output.text)) return true;
  if (!tolerance_.is_set()) return false;
  NumberReader expected;
  NumberReader got;
  expected.add(answer.text);
  got.add(output.text);
  return tolerance_.accepts(expected, got);
}

std::optional<Difference> PieceComparison::first_difference(
    const std::vector<Piece>& answer, const std::vector<Piece>& output) const {
  std::size_t at = 0;
  while (at < answer.size() && at < output.size() && agree(answer[at], output[at])) ++at;
  if (at == answer.size() && at == output.size()) return std::nullopt;
  const std::size_t line = line_of_piece(output, at);
  return Difference{"line " + std::to_string(line) + ": expected " + quoted_piece(answer, at) +
                        ", got " + quoted_piece(output, at),
                    line_of_piece(answer, at), line};
}

}  // namespace gavel::check
