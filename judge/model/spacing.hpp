#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/text.hpp"

namespace gavel {

/// A character that cannot be seen in an output, and the mark that is drawn in its place.
struct SpacingMark {
  std::string_view character;
  std::string_view mark;
  std::string_view meaning;
};

inline constexpr std::array<SpacingMark, 6> kSpacingMarks = {{{" ", "·", "a space"},
                                                              {"\t", "→", "a tab"},
                                                              {"\r", "␍", "a carriage return"},
                                                              {"\n", "↵", "the end of a line"},
                                                              {"\u00a0", "␣", "a no-break space"},
                                                              {"\u3000", "□", "a wide space"}}};

inline std::string without_spacing(std::string text) {
  for (const SpacingMark& spacing : kSpacingMarks) text = replaced(text, spacing.character, "");
  return text;
}

inline bool differs_only_in_spacing(const std::string& answer, const std::string& output) {
  return answer != output && without_spacing(answer) == without_spacing(output);
}

/// An expected and an actual output, as they are shown beside each other.
struct ShownOutputs {
  std::string answer;
  std::string output;
  std::string legend;  ///< "· is a space, ↵ is the end of a line"; empty if nothing is drawn.
};

/// Draws the spaces and line ends if the two differ in nothing else.
inline ShownOutputs shown_outputs(const std::string& answer, const std::string& output) {
  ShownOutputs shown{answer, output, ""};
  if (!differs_only_in_spacing(answer, output)) return shown;
  std::vector<std::string> meanings;
  for (const auto& [character, mark, meaning] : kSpacingMarks) {
    if ((answer + output).find(character) == std::string::npos) continue;
    const std::string drawn = std::string(mark) + (character == "\n" ? "\n" : "");
    shown.answer = replaced(shown.answer, character, drawn);
    shown.output = replaced(shown.output, character, drawn);
    meanings.push_back(std::string(mark) + " is " + std::string(meaning));
  }
  shown.legend = joined(meanings, ", ");
  return shown;
}

}  // namespace gavel
