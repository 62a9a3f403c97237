#include "judge/model/gradebook.hpp"

#include <algorithm>
#include <cmath>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr double kAllTestsMark = 100;

}  // namespace

double to_hundredths(double mark) { return std::round(mark * 100) / 100; }

std::optional<double> max_mark(const Problem& problem) {
  if (!problem.scored) return kAllTestsMark;
  return problem.groups.empty() ? std::nullopt : problem.groups.front().max_score;
}

std::optional<double> max_total(const Assignment& assignment) {
  double total = 0;
  for (const Problem& problem : assignment.problems) {
    const std::optional<double> most = max_mark(problem);
    if (!most) return std::nullopt;
    total += *most;
  }
  return to_hundredths(total);
}

std::size_t passed_tests(const Result& result) {
  return std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict);
}

double share_earned(const TestResult& test) {
  if (test.verdict == Verdict::AC) return 1;
  return test.verdict == Verdict::WA ? test.spacing_credit.value_or(0) : 0;
}

std::optional<double> mark_of(const Result& result) {
  if (!result.verdict || needs_attention(result)) return std::nullopt;
  if (result.score) return to_hundredths(*result.score);
  if (result.test_count == 0) return 0;
  double earned = 0;
  for (const TestResult& test : result.tests) earned += share_earned(test);
  return to_hundredths(kAllTestsMark * earned / result.test_count);
}

bool is_programs_failure(const TestResult& test) {
  return test.verdict != Verdict::AC && test.verdict != Verdict::JE;
}

std::string first_compile_error(const std::string& log) {
  const std::vector<std::string> lines = split(log, '\n');
  // The word alone may be part of a file's or a function's name.
  for (const char* sign : {"error:", "error"}) {
    for (const std::string& line : lines) {
      if (lowercase(line).find(sign) != std::string::npos) return line;
    }
  }
  return log.substr(0, log.find('\n'));
}

bool needs_attention(const Result& result) {
  return result.status == Status::Unreadable || result.status == Status::Ambiguous ||
         result.verdict == Verdict::JE ||
         std::ranges::count(result.tests, Verdict::JE, &TestResult::verdict) > 0;
}

bool needs_attention(const Work& work) {
  return needs_attention(work.result) || (work.late && !work.mark);
}

std::optional<double> total_of(const GradebookRow& row) {
  std::optional<double> total;
  for (const Work& work : row.works) {
    if (needs_attention(work)) return std::nullopt;
    if (work.mark) total = to_hundredths(total.value_or(0) + *work.mark);
  }
  return total;
}

}  // namespace gavel
