#include "judge/diagnosis/uninitialised.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/running/sanitizers/report_text.hpp"

namespace gavel {
namespace {

bool makes_array_without_values(const std::string& statement) {
  if (holds(statement, "malloc(")) return true;
  if (holds(statement, "new ") && trimmed(statement).ends_with(']')) return true;
  static const std::vector<std::string> kTypes =
      split_words("int long short unsigned char bool float double ll size_t int64_t");
  const std::vector<std::string> words = split_words(statement);
  if (words.empty() || std::ranges::count(kTypes, words.front()) == 0) return false;
  return std::ranges::any_of(split(statement, ','), [](const std::string& declarator) {
    return trimmed(declarator).ends_with(']') && !holds(declarator, "=") && !holds(declarator, "(");
  });
}

}  // namespace

std::vector<SourceLine> arrays_without_values(const SourceMap& sources) {
  std::vector<SourceLine> found;
  for (const SourceMap::File& file : sources.files()) {
    int depth = 0;
    for (std::size_t index = 0; index < file.lines.size(); ++index) {
      const std::string& line = file.lines[index];
      std::string statement;
      for (const char c : line.substr(0, line.find("//"))) {
        if (c == ';' && depth > 0 && makes_array_without_values(statement)) {
          found.push_back(
              {file.submitted_name, static_cast<int>(index + 1), std::string(trimmed(line))});
        }
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        statement += c;
        if (c == ';' || c == '{' || c == '}') statement.clear();
      }
    }
  }
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace gavel
