#include "judge/diagnosis/dialogue.hpp"

#include "judge/base/text.hpp"

namespace gavel {

std::string record_dialogue(const Grader& grader, const Executable& submission, const Test& test,
                            Verdict verdict, RunOptions options) {
  if (!grader.problem().interactor) return "";
  options.keep_dialogue = true;
  options.rerun_borderline = false;
  const TestResult result = grader.run_test(submission, test, options);
  return result.verdict == verdict ? result.dialogue : "";
}

std::optional<DialogueSides> sides_of(std::string_view dialogue) {
  DialogueSides sides;
  for (const std::string& line : split(dialogue, '\n')) {
    if (line == "...") return std::nullopt;
    if (line.empty() || line == "---") break;
    (line.starts_with('<') ? sides.read : sides.written) += line.substr(1) + '\n';
  }
  return sides;
}

}  // namespace gavel
