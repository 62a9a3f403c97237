#include "judge/authoring/harden/gauntlet.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// Many mutants never end, and waiting out the problem's limit for each would take the budget.
constexpr int kMutantSlowdown = 10;
constexpr Duration kMutantGrace = std::chrono::milliseconds(100);
/// About what a run costs beside the program's own time.
constexpr Duration kRunOverhead = std::chrono::milliseconds(2);

}  // namespace

std::size_t Runner::passed_count() const { return std::ranges::count(passed, true); }

Gauntlet::Entry Gauntlet::calibrate(Test test, const std::vector<const Executable*>& models) const {
  Entry entry{std::move(test)};
  for (const Executable* model : models) {
    entry.models.push_back(referee_.grader().run_test(
        *model, entry.test, {.time_limit = referee_.time_limit(), .reuse_results = !insist_}));
  }
  return entry;
}

std::vector<std::size_t> Gauntlet::order_for(const Runner& runner) {
  std::vector<std::pair<double, std::size_t>> ranked;
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (runner.passed[index]) continue;
    const Entry& entry = entries_[index];
    Duration usual{};
    for (std::size_t model = 0; model < entry.models.size(); ++model) {
      if (runner.model.value_or(model) == model) usual = std::max(usual, entry.models[model].cpu);
    }
    const double chance = (entry.kills + 0.1) / (entry.tries + 2.0);
    ranked.emplace_back((usual + kRunOverhead).count() / chance, index);
  }
  std::ranges::sort(ranked);
  std::vector<std::size_t> order;
  for (const auto& [cost, index] : ranked) order.push_back(index);
  return order;
}

Verdict Gauntlet::verdict_on(const Runner& runner, std::size_t test, bool insist) const {
  const Entry& entry = entries_[test];
  RunOptions options{.time_limit = referee_.time_limit()};
  if (runner.model) {
    const TestResult& usual = entry.models[*runner.model];
    if (usual.verdict != Verdict::AC) return Verdict::AC;
    options.time_limit =
        std::min(referee_.time_limit(), kMutantSlowdown * usual.cpu + kMutantGrace);
    options.rerun_borderline = false;
    options.reuse_results = !insist_ && !runner.combined && usual.cpu > kRunOverhead;
  }
  const Verdict verdict =
      referee_.grader().run_test(*runner.executable, entry.test, options).verdict;
  if (verdict == Verdict::AC || verdict == Verdict::JE) return Verdict::AC;
  if (!insist) return verdict;
  const std::optional<Counterexample> failure =
      referee_.judge(*runner.executable, entry.test).failure;
  return failure ? failure->verdict : Verdict::AC;
}

std::optional<Blow> Gauntlet::run(Runner& runner, Deadline deadline) {
  runner.passed.resize(entries_.size());
  for (const std::size_t test : order_for(runner)) {
    if (deadline.passed()) break;
    const Verdict verdict = verdict_on(runner, test, insist_);
    const std::lock_guard lock(mutex_);
    ++entries_[test].tries;
    if (verdict != Verdict::AC) {
      ++entries_[test].kills;
      return Blow{test, verdict};
    }
    runner.passed[test] = true;
  }
  return std::nullopt;
}

}  // namespace gavel
