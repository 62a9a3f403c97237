#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/report/verification_report.hpp"

namespace gavel {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

constexpr std::size_t kTestsPerBlock = 10;
constexpr std::size_t kTestsPerBand = 50;
constexpr std::size_t kMostNamedRanges = 40;
constexpr std::size_t kShownFindings = 8;
constexpr std::size_t kProseWidth = 100;

std::string status_mark(CheckStatus status, const Style& style) {
  if (status == CheckStatus::Passed) return style.good("ok");
  if (status == CheckStatus::Failed) return style.bad("FAIL");
  return status == CheckStatus::Warning ? style.warning("warn") : style.dim("skip");
}

std::vector<std::string> solution_row(const ExampleRun& run, const Style& style) {
  std::vector<std::string> row = {status_mark(run.status(), style), printable_line(run.name)};
  if (!run.result) return row;
  const Result& result = *run.result;
  row.push_back(style.verdict(*result.verdict) +
                (result.score ? " " + format_score(*result.score) : ""));
  if (result.tests.empty()) return row;
  row.push_back(format_duration(std::ranges::max(result.tests, {}, &TestResult::cpu).cpu));
  row.push_back(format_bytes(std::ranges::max(result.tests, {}, &TestResult::memory).memory));
  const auto is_failure = [](const TestResult& test) { return test.verdict != Verdict::AC; };
  std::vector<std::string> remarks;
  if (const auto failures = std::ranges::count_if(result.tests, is_failure); failures > 0) {
    const std::string& first = std::ranges::find_if(result.tests, is_failure)->name;
    remarks.push_back("fails " + printable_line(first) +
                      (failures > 1 ? fmt::format(" and {} more", failures - 1) : ""));
  }
  if (result.tests.size() < result.test_count) {
    remarks.push_back(fmt::format("{} not run", result.test_count - result.tests.size()));
  }
  row.push_back(joined(remarks, "; "));
  return row;
}

std::string verdict_cell(const TestResult* test, const Style& style) {
  if (test == nullptr) return style.dim("-");
  if (test->verdict == Verdict::AC) return style.good(".");
  const std::string_view letter = code_of(test->verdict).substr(0, 1);
  return test->verdict == Verdict::WA ? style.bad(letter) : style.warning(letter);
}

/// The solutions' verdicts on the tests from `begin` to `end - 1`, under the tests' numbers.
std::string format_band(const Verification& verification, std::size_t begin, std::size_t end,
                        const Style& style) {
  std::string ruler;
  for (std::size_t index = begin; index < end; index += kTestsPerBlock) {
    ruler += fmt::format("{:<{}}", index + 1, kTestsPerBlock + 1);
  }
  TableRows rows = {{"", style.dim(trimmed(ruler))}};
  for (const ExampleRun& run : verification.examples) {
    if (!run.result || run.result->tests.empty()) continue;
    const std::vector<const TestResult*> results = results_by_test(verification, run);
    std::string cells;
    for (std::size_t index = begin; index < end; ++index) {
      if (index > begin && index % kTestsPerBlock == 0) cells += ' ';
      cells += verdict_cell(results[index], style);
    }
    rows.push_back({printable_line(run.name), cells});
  }
  return format_table(rows, "ll", "  ");
}

/// "2-21 secret/small-*": neighbours with the same stem share an entry.
std::vector<std::string> name_ranges(const std::vector<std::string>& names,
                                     std::string (*stem_of)(const std::string&)) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, end = 0; first < names.size(); first = end) {
    const std::string stem = stem_of(names[first]);
    while (end < names.size() && stem_of(names[end]) == stem) ++end;
    ranges.push_back(printable_line(end == first + 1
                                        ? fmt::format("{} {}", end, names[first])
                                        : fmt::format("{}-{} {}*", first + 1, end, stem)));
  }
  return ranges;
}

std::string format_test_names(const std::vector<std::string>& names) {
  std::vector<std::string> ranges = name_ranges(names, [](const std::string& name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  });
  if (ranges.size() > kMostNamedRanges) {
    ranges = name_ranges(
        names, [](const std::string& name) { return name.substr(0, name.rfind('/') + 1); });
  }
  std::string text;
  std::string line;
  for (const std::string& range : ranges) {
    if (!line.empty() && line.size() + range.size() + 2 > kProseWidth) {
      text += std::exchange(line, "") + "\n";
    }
    line += "  " + range;
  }
  return text + line + "\n";
}

std::string format_solutions(const Verification& verification, const Style& style) {
  TableRows rows;
  bool has_results = false;
  bool has_gaps = false;
  for (const ExampleRun& run : verification.examples) {
    rows.push_back(solution_row(run, style));
    if (!run.result || run.result->tests.empty()) continue;
    has_results = true;
    has_gaps = has_gaps || run.result->tests.size() < verification.tests.size();
  }
  if (rows.empty()) return "";
  std::string text = "\n" + format_table(rows, "lllrrl", "  ");
  if (!has_results) return text;
  const std::size_t count = verification.tests.size();
  for (std::size_t begin = 0; begin < count; begin += kTestsPerBand) {
    text += "\n" + format_band(verification, begin, std::min(begin + kTestsPerBand, count), style);
  }
  text += "\n" + style.dim(format_test_names(verification.tests));
  if (has_gaps) text += style.dim("  - not run after a TLE; --all runs every test") + "\n";
  return text;
}

std::string format_findings(const std::vector<Diagnostic>& findings, const Style& style) {
  std::vector<Diagnostic> ordered = findings;
  std::ranges::stable_partition(
      ordered, [](const Diagnostic& finding) { return finding.severity == Severity::Error; });
  const std::size_t shown = std::min(ordered.size(), kShownFindings);
  std::string text;
  for (std::size_t index = 0; index < shown; ++index) {
    Diagnostic finding = ordered[index];
    if (index + 1 < shown && ordered[index + 1].remedy == finding.remedy) finding.remedy.clear();
    for (const std::string& line : split(trimmed(to_string(finding)), '\n')) {
      text += "          " + line + "\n";
    }
  }
  if (shown < ordered.size()) {
    text +=
        style.dim(fmt::format("          and {} more; --json lists all", ordered.size() - shown));
    text += "\n";
  }
  return text;
}

std::string format_checks(const Verification& verification, const Style& style) {
  std::string text = "\n";
  for (const VerificationCheck& check : verification.checks) {
    const std::string mark = status_mark(check.status(), style);
    text += fmt::format("  {}{}  {:<14}  {}\n", mark, std::string(4 - display_width(mark), ' '),
                        check.name, printable_line(check.summary));
    text += format_findings(check.findings, style);
  }
  return text;
}

std::string format_conclusion(const Verification& verification, const Style& style) {
  const auto names_with = [&](CheckStatus status) {
    std::vector<std::string> names;
    for (const VerificationCheck& check : verification.checks) {
      if (check.status() == status) names.push_back(check.name);
    }
    return joined(names, ", ");
  };
  const std::string name = printable_line(verification.problem);
  if (!verification.ready()) {
    return style.bad(name + " is not ready") + "; failed: " + names_with(CheckStatus::Failed);
  }
  const std::string warned = names_with(CheckStatus::Warning);
  return style.good(name + " is ready") + (warned.empty() ? "" : "; warnings: " + warned);
}

}  // namespace

std::vector<const TestResult*> results_by_test(const Verification& verification,
                                               const ExampleRun& run) {
  std::vector<const TestResult*> results(verification.tests.size());
  if (!run.result) return results;
  auto next = run.result->tests.begin();
  for (std::size_t index = 0; index < results.size() && next != run.result->tests.end(); ++index) {
    if (next->name == verification.tests[index]) results[index] = &*next++;
  }
  return results;
}

std::string format_verification(const Verification& verification, const Style& style) {
  std::string text = style.bold(printable_line(verification.problem));
  if (verification.time_limit) {
    text += fmt::format(": {}, time limit {}{}", counted(verification.tests.size(), "test"),
                        format_duration(*verification.time_limit),
                        verification.time_limit_inferred ? " (inferred)" : "");
  }
  return text + "\n" + format_solutions(verification, style) + format_checks(verification, style) +
         "\n" + format_conclusion(verification, style) + "\n";
}

std::string format_readiness(const std::vector<Verification>& verifications, const Style& style) {
  std::vector<std::string> unready;
  for (const Verification& one : verifications) {
    if (!one.ready()) unready.push_back(printable_line(one.problem));
  }
  const std::size_t count = verifications.size();
  if (unready.empty()) return style.good(fmt::format("All {} problems are ready", count)) + "\n";
  return style.bad(fmt::format("Not ready, {} of {} problems: ", unready.size(), count)) +
         joined(unready, ", ") + "\n";
}

}  // namespace gavel
