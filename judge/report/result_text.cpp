#include "judge/report/result_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/model/spacing.hpp"
#include "judge/report/dialogue_text.hpp"

namespace gavel {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t kRowsWorthListing = 30;
constexpr std::size_t kSlowestListed = 5;
constexpr std::size_t kExcerptWidth = 56;
constexpr std::size_t kErrorLinesShown = 10;
constexpr std::size_t kWarningsShown = 2000;

std::vector<const TestResult*> listed_tests(const Result& result, bool every_test) {
  std::vector<const TestResult*> tests;
  for (const TestResult& test : result.tests) tests.push_back(&test);
  if (every_test || tests.size() <= kRowsWorthListing) return tests;
  const auto passed = std::ranges::stable_partition(
      tests, [](const TestResult* test) { return test->verdict != Verdict::AC; });
  std::ranges::stable_sort(passed, std::greater(), &TestResult::cpu);
  tests.resize(tests.size() - passed.size() + std::min(passed.size(), kSlowestListed));
  std::ranges::sort(tests);
  return tests;
}

std::string remark_on(const TestResult& test) {
  if (test.spacing_credit) return std::string(outcome_of(test));
  return test.borderline ? "borderline: run again" : "";
}

std::string table_of_tests(const Result& result, const Style& style, bool every_test) {
  const std::vector<const TestResult*> tests = listed_tests(result, every_test);
  const bool scores =
      std::ranges::any_of(tests, [](auto* test) { return test->score.has_value(); });
  TextRows rows = {{style.dim("test"), style.dim("verdict"), style.dim("time"), style.dim("memory"),
                    scores ? style.dim("score") : ""}};
  for (const TestResult* test : tests) {
    const std::string remark = remark_on(*test);
    rows.push_back({printable_line(test->name), style.verdict(test->verdict),
                    format_duration(test->cpu), format_bytes(test->memory),
                    test->score ? format_score(*test->score) : "",
                    remark.empty() ? "" : style.warning(remark)});
  }
  std::string text = format_table(rows, "llrrrl", "  ");
  if (const std::size_t rest = result.tests.size() - tests.size(); rest > 0) {
    text += style.dim("  and " + counted(rest, "faster test") + ", all accepted") + '\n';
  }
  return text;
}

std::string score_text(double score, const std::optional<double>& most) {
  return format_score(score) + (most ? " / " + format_score(*most) : "");
}

std::string table_of_groups(const Result& result, const Style& style) {
  TextRows rows = {{style.dim("group"), style.dim("verdict"), style.dim("score")}};
  for (const GroupResult& group : result.groups) {
    rows.push_back({printable_line(group.name),
                    group.verdict ? style.verdict(*group.verdict) : "not run",
                    score_text(group.score, group.max_score)});
  }
  return format_table(rows, "llr", "  ");
}

std::vector<std::string> lines_of_excerpt(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string side_by_side(const TestResult& test, const Style& style) {
  const ShownOutputs shown = shown_outputs(test.answer_excerpt, test.output_excerpt);
  const bool is_drawn = !shown.legend.empty();
  const std::vector<std::string> expected = lines_of_excerpt(shown.answer);
  const std::vector<std::string> actual = lines_of_excerpt(shown.output);
  auto cell = [&](const std::vector<std::string>& lines, std::size_t i) {
    if (i < lines.size()) return printable_line(shortened(lines[i], kExcerptWidth));
    return i == lines.size() ? style.dim("(end)") : "";
  };
  TextRows rows = {{style.dim("line"), "", style.dim("expected"), style.dim("actual")}};
  for (std::size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
    const bool same = i < expected.size() && i < actual.size() &&
                      split_words(expected[i]) == split_words(actual[i]);
    rows.push_back({style.dim(std::to_string(test.excerpt_line + i)), same ? "" : style.bad("!"),
                    cell(expected, i), same ? cell(actual, i) : style.bad(cell(actual, i))});
  }
  return format_table(rows, "rlll", "  ") +
         (is_drawn ? style.dim("  (" + shown.legend + ")") + '\n' : "");
}

}  // namespace

std::string format_tests(const Result& result, const Style& style, bool every_test) {
  std::string text = fmt::format(
      "{} on {} {}\n", style.bold(printable_line(result.submission)),
      printable_line(result.problem),
      style.dim(fmt::format("({}, {}, {})", result.language, format_duration(result.time_limit),
                            format_bytes(result.memory_limit))));
  if (const std::string_view log = trimmed(result.compile_log); !log.empty()) {
    const bool failed = result.verdict == Verdict::CE;
    text += '\n' + printable(failed ? std::string(log) : shortened(log, kWarningsShown)) + '\n';
  }
  if (!result.tests.empty()) text += '\n' + table_of_tests(result, style, every_test);
  if (!result.groups.empty()) text += '\n' + table_of_groups(result, style);
  return text;
}

std::string format_test_dialogue(const TestResult& test, const Style& style) {
  if (test.dialogue.empty()) return "";
  std::string text = style.dim("\n  dialogue") + '\n';
  for (const std::string& line : lines_of_excerpt(format_dialogue(test.dialogue))) {
    text += "  " + printable(line) + '\n';
  }
  return text;
}

std::string format_failure(const TestResult& test, const Style& style) {
  std::string text =
      fmt::format("{} on {}", style.verdict(test.verdict), printable_line(test.name));
  const bool has_lines = test.message.find('\n') != std::string::npos;
  if (!test.message.empty()) {
    text += has_lines ? ":\n  " + replaced(printable(test.message), "\n", "\n  ")
                      : ": " + printable(test.message);
  }
  text += '\n';
  if (!test.team_message.empty() && !test.message.ends_with(test.team_message)) {
    text += "  " + printable(test.team_message) + '\n';
  }
  if (!test.answer_excerpt.empty() || !test.output_excerpt.empty()) {
    text += '\n' + side_by_side(test, style);
  }
  text += format_test_dialogue(test, style);
  std::vector<std::string> errors = lines_of_excerpt(test.error_output);
  if (!errors.empty()) text += style.dim("\n  stderr") + '\n';
  errors.resize(std::min(errors.size(), kErrorLinesShown));
  for (const std::string& line : errors) text += "  " + printable(shortened(line, 200)) + '\n';
  return text;
}

std::string format_summary(const Result& result, const Style& style) {
  const Verdict verdict = result.verdict.value_or(Verdict::JE);
  std::string text =
      fmt::format("{}  {}", style.bold(style.verdict(verdict)),
                  fails_only_by_spacing(result) ? "right apart from spacing" : name_of(verdict));
  if (result.score) text += ", score " + style.bold(score_text(*result.score, result.max_score));
  if (!result.tests.empty()) {
    text += fmt::format(": {} of {} passed",
                        std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict),
                        counted(result.test_count, "test"));
    if (result.tests.size() < result.test_count) {
      text += fmt::format(", {} not run", result.test_count - result.tests.size());
    }
    text +=
        fmt::format("; at most {} and {}",
                    format_duration(std::ranges::max(result.tests, {}, &TestResult::cpu).cpu),
                    format_bytes(std::ranges::max(result.tests, {}, &TestResult::memory).memory));
  }
  if (!result.message.empty()) text += "\n    " + printable(result.message);
  return text + '\n';
}

}  // namespace gavel
