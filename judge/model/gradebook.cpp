#include "judge/model/gradebook.hpp"

#include <algorithm>
#include <cmath>

namespace gavel {
namespace {

constexpr double kAllTestsMark = 100;

double to_hundredths(double mark) { return std::round(mark * 100) / 100; }

}  // namespace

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

std::optional<double> mark_of(const Result& result) {
  if (!result.verdict || needs_attention(result)) return std::nullopt;
  if (result.score) return to_hundredths(*result.score);
  if (result.test_count == 0) return 0;
  return to_hundredths(kAllTestsMark * passed_tests(result) / result.test_count);
}

bool needs_attention(const Result& result) {
  return result.status == Status::Unreadable || result.status == Status::Ambiguous ||
         result.verdict == Verdict::JE ||
         std::ranges::count(result.tests, Verdict::JE, &TestResult::verdict) > 0;
}

std::optional<double> total_of(const GradebookRow& row) {
  std::optional<double> total;
  for (const Work& work : row.works) {
    if (needs_attention(work.result)) return std::nullopt;
    if (work.mark) total = to_hundredths(total.value_or(0) + *work.mark);
  }
  return total;
}

}  // namespace gavel
