#include "generators/spec/tidy.hpp"

#include "generators/spec/infer/lines.hpp"
#include "generators/spec/validate.hpp"

namespace gavel::spec {
namespace {

/// Each kind of change includes those before it.
enum class Tidying { LineEnds, TrailingBlanks, AllBlanks, EmptyLines, OneWordPerLine };

std::string tidied(std::string_view input, Tidying tidying) {
  std::string text;
  inference::Words words;
  for (inference::LineReader reader(input); !reader.at_end();) {
    std::string_view line = reader.next_line();
    if (tidying >= Tidying::AllBlanks) {
      inference::split_line(line, words);
      if (words.empty() && tidying == Tidying::AllBlanks) text += '\n';
      for (const std::string_view word : words) {
        (text += word) += tidying == Tidying::OneWordPerLine ? '\n' : ' ';
      }
      if (!words.empty()) text.back() = '\n';
      continue;
    }
    while (tidying == Tidying::TrailingBlanks && !line.empty() &&
           inference::is_blank(line.back())) {
      line.remove_suffix(1);
    }
    (text += line) += '\n';
  }
  return text;
}

}  // namespace

std::optional<std::string> tidy(const Spec& spec, std::string_view input,
                                const std::string& group) {
  const auto is_valid = [&](std::string_view text) { return !validate(spec, text, {group}); };
  if (is_valid(input)) return std::string(input);
  for (const Tidying tidying : {Tidying::LineEnds, Tidying::TrailingBlanks, Tidying::AllBlanks,
                                Tidying::EmptyLines, Tidying::OneWordPerLine}) {
    std::string text = tidied(input, tidying);
    while (text.ends_with("\n\n") || text == "\n") text.pop_back();
    // Editors drop empty lines at the end, but an empty array or string there needs its line.
    for (int empty_lines = 0; empty_lines <= 2; ++empty_lines, text += '\n') {
      if (is_valid(text)) return text;
    }
  }
  return std::nullopt;
}

std::string without_spare_space(std::string_view input) {
  return tidied(input, Tidying::EmptyLines);
}

}  // namespace gavel::spec
