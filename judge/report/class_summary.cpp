#include "judge/report/class_summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kSummaryLineLimit = 300;
constexpr std::size_t kSummaryCounterexampleLimit = 1000;

std::string first_compile_error(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    if (lowercase(line).find("error") != std::string::npos) return line;
  }
  return log.substr(0, log.find('\n'));
}

/// Of a large counterexample it keeps only the verdict and the diagnosis.
Counterexample summarise_counterexample(const Counterexample& found) {
  if (found.input.size() > kSummaryCounterexampleLimit) {
    return {.verdict = found.verdict, .diagnosis = found.diagnosis};
  }
  return {.verdict = found.verdict,
          .input = found.input,
          .answer = shortened(found.answer, kSummaryCounterexampleLimit),
          .output = shortened(found.output, kSummaryCounterexampleLimit),
          .diagnosis = found.diagnosis,
          .dialogue = shortened(found.dialogue, kSummaryCounterexampleLimit),
          .format_inferred = found.format_inferred};
}

std::string first_trouble(const Result& result) {
  if (!result.message.empty()) return result.message;
  if (result.verdict == Verdict::CE) return first_compile_error(result.compile_log);
  const bool judge_failed = needs_attention(result);
  for (const TestResult& test : result.tests) {
    if (judge_failed ? test.verdict != Verdict::JE : test.verdict == Verdict::AC) continue;
    return test.name + ": " +
           (test.message.empty() ? std::string(name_of(test.verdict)) : test.message);
  }
  return "";
}

WorkSummary summarise_work(const Problem& problem, const Work& work) {
  const Result& result = work.result;
  WorkSummary summary{.result = {.submission = result.submission,
                                 .language = result.language,
                                 .status = result.status,
                                 .verdict = result.verdict,
                                 .message = shortened(first_trouble(result), kSummaryLineLimit)},
                      .mark = work.mark,
                      .needs_attention = needs_attention(result),
                      .unchanged = work.unchanged,
                      .passed = passed_tests(result)};
  if (summary.needs_attention && result.verdict) summary.result.verdict = Verdict::JE;
  std::map<std::string_view, Verdict> verdicts;
  for (const TestResult& test : result.tests) verdicts[test.name] = test.verdict;
  for (const Test& test : problem.tests) {
    const auto found = verdicts.find(test.name);
    summary.verdicts.push_back(found == verdicts.end() ? kNotRun
                                                       : static_cast<std::uint8_t>(found->second));
  }
  if (work.counterexample) summary.counterexample = summarise_counterexample(*work.counterexample);
  return summary;
}

}  // namespace

RowSummary summarise(const Assignment& assignment, const GradebookRow& row) {
  RowSummary summary{.student = row.student, .total = total_of(row)};
  for (std::size_t i = 0; i < row.works.size(); ++i) {
    summary.works.push_back(summarise_work(assignment.problems[i], row.works[i]));
  }
  return summary;
}

std::string row_note(const Assignment& assignment, const RowSummary& row) {
  std::vector<std::string> notes;
  if (!row.student.note.empty()) notes.push_back(row.student.note);
  const bool all_alike = std::ranges::all_of(row.works, [&](const WorkSummary& work) {
    return work.result.message == row.works[0].result.message;
  });
  for (std::size_t i = 0; i < (all_alike ? 1 : row.works.size()); ++i) {
    if (row.works[i].mark) continue;
    const std::string& message = row.works[i].result.message;
    notes.push_back(all_alike ? message : assignment.problems[i].id + ": " + message);
  }
  return joined(notes, " ");
}

ClassFigures class_figures(const std::vector<RowSummary>& rows) {
  ClassFigures figures;
  for (const RowSummary& row : rows) {
    if (row.total) {
      figures.totals.push_back(*row.total);
    } else if (std::ranges::any_of(row.works, &WorkSummary::needs_attention)) {
      ++figures.attention;
    } else {
      ++figures.missing;
    }
    for (const WorkSummary& work : row.works) {
      if (work.result.verdict) ++figures.programs;
      if (work.unchanged) ++figures.unchanged;
      if (work.result.verdict == Verdict::JE) ++figures.judge_errors;
    }
  }
  std::vector<double>& totals = figures.totals;
  figures.marked = totals.size();
  if (totals.empty()) return figures;
  std::ranges::sort(totals);
  const auto to_tenths = [](double value) { return std::round(value * 10) / 10; };
  figures.mean = to_tenths(std::accumulate(totals.begin(), totals.end(), 0.0) / totals.size());
  figures.median = to_tenths((totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2);
  return figures;
}

std::vector<MistakeGroup> group_by_failed_tests(const std::vector<RowSummary>& rows,
                                                std::size_t problem) {
  std::map<std::vector<bool>, std::vector<const RowSummary*>> by_failures;
  for (const RowSummary& row : rows) {
    const WorkSummary& work = row.works[problem];
    if (!work.mark) continue;
    std::vector<bool> failed;
    for (const std::uint8_t verdict : work.verdicts) {
      failed.push_back(verdict != kNotRun && static_cast<Verdict>(verdict) != Verdict::AC);
    }
    if (work.result.verdict == Verdict::CE || std::ranges::count(failed, true) > 0) {
      by_failures[failed].push_back(&row);
    }
  }
  std::vector<MistakeGroup> groups;
  for (const auto& [failed, students] : by_failures) {
    MistakeGroup& group = groups.emplace_back(MistakeGroup{.students = students});
    for (std::size_t test = 0; test < failed.size(); ++test) {
      if (failed[test]) group.tests.push_back(test);
    }
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const MistakeGroup& group) { return group.students.size(); });
  return groups;
}

}  // namespace gavel
