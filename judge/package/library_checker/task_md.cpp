#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/library_checker/library_checker.hpp"

namespace gavel {
namespace {

std::string with_parameters(std::string line, const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) {
    const std::string mark = "@{param." + name + "}";
    const bool is_power =
        value.size() > 4 && value[0] == '1' && value.find_first_not_of('0', 1) == std::string::npos;
    for (std::size_t at = 0; (at = line.find(mark, at)) != std::string::npos; ++at) {
      const bool in_maths = std::ranges::count(line.substr(0, at), '$') % 2 == 1;
      line.replace(at, mark.size(),
                   is_power && in_maths ? fmt::format("{{10^{{{}}}}}", value.size() - 1) : value);
    }
  }
  return line;
}

std::string with_headings(std::string line, bool in_english) {
  for (const auto& [key, english, japanese] :
       {std::array{"statement", "Problem Statement", "問題文"},
        {"constraints", "Constraints", "制約"},
        {"input", "Input", "入力"},
        {"output", "Output", "出力"}}) {
    line = replaced(line, fmt::format("@{{keyword.{}}}", key), in_english ? english : japanese);
  }
  return line;
}

/// Library Checker sets formulas inside code too, which Markdown does not.
std::string without_code_around_maths(const std::string& line) {
  const std::vector<std::string> parts = split(line, '`');
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_code = i % 2 == 1 && parts[i].find('$') == std::string::npos;
    text += is_code ? '`' + parts[i] + '`' : parts[i];
  }
  return text;
}

std::string block_of(const std::vector<std::string>& lines) {
  const std::string code = joined(lines, "\n");
  if (code.find('$') == std::string::npos) return "```\n" + code + "\n```\n";
  return "\n> " + joined(lines, "  \n> ") + "\n\n";
}

}  // namespace

std::string library_checker_statement(const std::string& source, const std::string& language,
                                      const std::map<std::string, std::string>& parameters) {
  std::string text;
  bool is_shown = true;
  std::optional<std::vector<std::string>> block;
  for (const std::string& raw : split(plain_text(source), '\n')) {
    const std::string_view mark = trimmed(raw);
    if (mark.starts_with("@{lang.")) {
      is_shown = mark == "@{lang.end}" || mark == "@{lang." + language + "}";
      continue;
    }
    if (!is_shown || mark.starts_with("@{example.") || mark.ends_with("@{keyword.sample}"))
      continue;
    const std::string line = with_headings(with_parameters(raw, parameters), language == "en");
    if (mark.starts_with("```") || mark.starts_with("~~~")) {
      if (block) text += block_of(*block);
      block = block ? std::nullopt : std::optional(std::vector<std::string>());
    } else if (block) {
      block->push_back(line);
    } else {
      text += without_code_around_maths(line) + '\n';
    }
  }
  return block ? text + block_of(*block) : text;
}

}  // namespace gavel
