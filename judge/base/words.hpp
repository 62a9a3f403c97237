#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

// An enumeration is stored and sent as a word. A function `words_for(Enum)` beside it lists the
// words in the order of the values.

namespace gavel {

template <typename Enum>
const char* word_for(Enum value) {
  return words_for(value).at(static_cast<std::size_t>(value));
}

template <typename Enum>
std::optional<Enum> parse_word(std::string_view word) {
  constexpr auto kWords = words_for(Enum());
  const auto found = std::find(kWords.begin(), kWords.end(), word);
  if (found == kWords.end()) return std::nullopt;
  return static_cast<Enum>(found - kWords.begin());
}

}  // namespace gavel
