#include "judge/report/grade_text.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/report/counterexample_text.hpp"
#include "judge/report/result_text.hpp"

namespace gavel {
namespace {

std::string as_shell_line(std::vector<std::string> words) {
  std::ranges::transform(words, words.begin(), shell_word);
  return printable_line(joined(words, " "));
}

}  // namespace

std::string format_grade(const Result& result, const GradeDetails& details, const Style& style) {
  std::string text = format_tests(result, style, details.every_test);
  if (const TestResult* failure = first_failure(result)) {
    for (const TestResult& test : result.tests) {
      if (&test == failure || (details.every_failure && test.verdict != Verdict::AC)) {
        text += '\n' + format_failure(test, style);
      }
    }
    text += style.dim("\nTo repeat this test: ") + as_shell_line(details.repeat_command) + '\n';
    if (const auto& found = details.counterexample) {
      text += found->shrunk ? '\n' + format_counterexample(*found, style)
                            : format_diagnosis(*found, style);
    }
    if (!details.why_not_shrunk.empty()) {
      text += "\nNot shrunk: " + printable(details.why_not_shrunk) + ".\n";
    }
  } else if (result.tests.size() == 1) {
    text += format_test_dialogue(result.tests[0], style);
  }
  return text + '\n' + format_summary(result, style);
}

}  // namespace gavel
