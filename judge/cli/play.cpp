#include "judge/cli/play.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "judge/base/text.hpp"
#include "judge/grading/play.hpp"
#include "judge/report/result_text.hpp"

namespace gavel {

void require_interactor(const Problem& problem) {
  if (problem.interactor) return;
  throw UserError({problem.root.string()}, "the problem has no interactor to play against",
                  "Leave out --play, and name a submission.");
}

ExitCode play_in_terminal(const PreparedGrader& grader,
                          const std::vector<std::string>& test_names) {
  const Problem& problem = grader.problem();
  const std::vector<const Test*> tests = chosen_tests(problem, test_names);
  if (tests.empty()) {
    throw UserError({problem.root.string()}, "the problem has no tests", "Add one under data/.");
  }
  const Style style = Style::for_stdout();
  const auto show = [](const std::string& text) {
    fmt::print("{}", text);
    std::fflush(stdout);
  };
  show(style.dim(fmt::format("Playing {}. Type what a program would print; Ctrl-D ends it.",
                             printable_line(tests[0]->name))) +
       '\n');
  const Player player{
      .input = STDIN_FILENO,
      .show = [&](std::string_view reply) { show(style.bold(printable(reply))); },
      .announce_pass = [&](int number) { show(style.dim(fmt::format("Pass {}", number)) + '\n'); }};
  const TestResult result = play(grader.engine(), grader.prepared(), *tests[0], player);
  show('\n' + format_failure(result, style));
  if (result.score) show("Score " + format_score(*result.score) + '\n');
  if (result.verdict == Verdict::JE) return ExitCode::JudgeError;
  return result.verdict == Verdict::AC ? ExitCode::Fine : ExitCode::Rejected;
}

}  // namespace gavel
