#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "judge/contest/records.hpp"

// The words for enumerations, in the order of their values. The database and the pages hold them,
// so they never change.

namespace gavel {

constexpr auto words_for(Rules /*unused*/) { return std::array{"icpc", "ioi"}; }
constexpr auto words_for(ContestPhase /*unused*/) {
  return std::array{"practice", "draft", "scheduled", "running", "ended"};
}
constexpr auto words_for(AccountRole /*unused*/) { return std::array{"contestant", "organiser"}; }
constexpr auto words_for(Readiness /*unused*/) {
  return std::array{"preparing", "ready", "failed"};
}
constexpr auto words_for(SubmissionMode /*unused*/) {
  return std::array{"contest", "practice", "upsolve", "virtual", "jury"};
}
constexpr auto words_for(RejudgeState /*unused*/) {
  return std::array{"undecided", "applied", "dropped"};
}
constexpr auto words_for(DocumentFormat /*unused*/) {
  return std::array{"markdown", "latex", "pdf", "html", "text"};
}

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
