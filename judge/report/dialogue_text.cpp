#include "judge/report/dialogue_text.hpp"

#include <vector>

#include "judge/base/text.hpp"

namespace gavel {

std::string format_dialogue(std::string_view dialogue) {
  constexpr std::size_t kFirstLines = 15;
  constexpr std::size_t kLastLines = 25;
  constexpr std::size_t kLongestLine = 200;
  std::vector<std::string> lines = split(dialogue, '\n');
  if (lines.back().empty()) lines.pop_back();
  if (lines.size() > kFirstLines + kLastLines + 1) {
    lines.erase(lines.begin() + kFirstLines + 1, lines.end() - kLastLines);
    lines[kFirstLines] = "...";
  }
  std::string text;
  for (const std::string& line : lines) {
    if (line.starts_with('<') || line.starts_with('>')) {
      text += line.starts_with('<') ? "interactor: " : "   program: ";
      text += shortened(line.substr(1), kLongestLine) + '\n';
    } else {
      text += line == "---" ? "(next pass)\n" : "(some is left out)\n";
    }
  }
  return text;
}

}  // namespace gavel
