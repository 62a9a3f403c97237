#include "judge/authoring/harden/ranked_tests.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// Many mutants never end, and waiting out the problem's limit for each would take the budget.
constexpr int kMutantSlowdown = 10;
constexpr Duration kMutantGrace = std::chrono::milliseconds(100);
/// About what a run costs beside the program's own time.
constexpr Duration kRunOverhead = std::chrono::milliseconds(2);

}  // namespace

std::size_t TestedProgram::passed_count() const { return std::ranges::count(passed, true); }

void RankedTests::add(const Test& test, Duration usual_time, double promise) {
  const auto [known, is_new] = by_identity_.try_emplace(identity_of(test), entries_.size());
  if (is_new) entries_.push_back({test, usual_time, promise});
  entries_[known->second].promise = std::max(entries_[known->second].promise, promise);
}

std::vector<std::size_t> RankedTests::order_for(const TestedProgram& program) {
  std::vector<std::pair<double, std::size_t>> ranked;
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (program.passed[index]) continue;
    const Entry& entry = entries_[index];
    const double chance = entry.promise * (entry.kills + 0.1) / (entry.tries + 2.0);
    ranked.emplace_back((entry.usual_time + kRunOverhead).count() / chance, index);
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> order;
  for (const auto& [cost, index] : ranked) order.push_back(index);
  return order;
}

Verdict RankedTests::verdict_on(const TestedProgram& program, std::size_t test) const {
  const Entry& entry = entries_[test];
  const Duration limit = context_.referee().time_limit();
  RunOptions options{.time_limit = limit};
  if (program.original) {
    const TestResult usual = accepted_.result_on(*program.original, entry.test);
    if (usual.verdict != Verdict::AC) return Verdict::AC;
    options.time_limit = std::min(limit, kMutantSlowdown * usual.cpu + kMutantGrace);
    options.rerun_borderline = false;
    options.reuse_results = !confirm_ && !program.combined && usual.cpu > kRunOverhead;
  }
  const Verdict verdict =
      context_.grader().run_test(*program.executable, entry.test, options).verdict;
  return verdict == Verdict::JE ? Verdict::AC : verdict;
}

std::optional<Rejection> RankedTests::run(TestedProgram& program, Deadline deadline) {
  program.passed.resize(entries_.size());
  for (const std::size_t test : order_for(program)) {
    if (deadline.passed()) break;
    Verdict verdict = verdict_on(program, test);
    if (verdict != Verdict::AC && confirm_) {
      verdict = confirm_(*program.executable, entries_[test].test);
    }
    const std::lock_guard lock(mutex_);
    ++entries_[test].tries;
    if (verdict != Verdict::AC) {
      ++entries_[test].kills;
      return Rejection{test, verdict};
    }
    program.passed[test] = true;
  }
  return std::nullopt;
}

}  // namespace gavel
