#include "judge/similarity/tokenized_file.hpp"

#include <array>

#include "judge/base/text.hpp"
#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {

TokenizedFile::TokenizedFile(const std::string& text, Dialect dialect)
    : dialect_(dialect),
      text_(std::make_unique<std::string>(dialect == Dialect::Pascal ? lowercase(text) : text)),
      tokens_(tokenize(*text_, dialect)),
      places_(tokens_.size()) {
  for (std::size_t index = 0; index < size(); ++index) {
    const SourceToken& token = tokens_[index];
    places_[index].is_name =
        token.kind == SourceToken::Kind::Word && !is_keyword(token.text, dialect);
  }
  find_lines();
  pair_brackets();
}

const SourceToken& TokenizedFile::operator[](std::size_t index) const {
  static const SourceToken none;
  return index < size() ? tokens_[index] : none;
}

void TokenizedFile::find_lines() {
  const char* read = text_->data();
  const char* line_start = read;
  std::uint32_t number = 1;
  for (std::size_t index = 0; index < size(); ++index) {
    for (; read < tokens_[index].text.data(); ++read) {
      if (*read != '\n') continue;
      ++number;
      line_start = read + 1;
    }
    places_[index].line = number;
    places_[index].column = static_cast<std::uint32_t>(read - line_start);
  }
}

void TokenizedFile::pair_brackets() {
  // Each kind of bracket is paired by itself, so a missing ')' does not disturb the braces.
  constexpr std::string_view kBrackets = "()[]{}";
  std::array<std::vector<std::uint32_t>, 3> open;
  for (std::uint32_t index = 0; index < size(); ++index) {
    places_[index].closing = index;
    const std::size_t bracket = kBrackets.find(tokens_[index].text[0]);
    if (bracket == std::string_view::npos) continue;
    std::vector<std::uint32_t>& waiting = open[bracket / 2];
    if (bracket % 2 == 0) {
      waiting.push_back(index);
    } else if (!waiting.empty()) {
      places_[waiting.back()].closing = index;
      waiting.pop_back();
    }
  }
}

}  // namespace gavel::similarity
