// A mutant stands for a family of mistakes, and one input that catches it often misses its
// relatives. Where a problem has hardly any tests, the holes are therefore closed more than once.
// Most random cases tell nothing, so where an input holds several, they are chosen one by one.

#include <algorithm>
#include <cmath>

#include "generators/spec/cases.hpp"
#include "judge/authoring/harden/campaign.hpp"

namespace gavel {
namespace {

/// Where in the budget the search for spare tests ends.
constexpr double kSparesEnd = 0.95;
/// A problem with this many tests, new ones included, gets no spares.
constexpr std::size_t kEnoughTests = 24;
constexpr std::size_t kHolesPerNewTest = 2;
constexpr std::size_t kMostCandidates = 3000;
constexpr std::size_t kMostPicks = 200;
constexpr Duration kQuickCandidate = std::chrono::milliseconds(10);
/// A hole that this many candidates close is tried on no more of them.
constexpr std::size_t kEnoughClosers = 40;

/// Which candidates close which holes.
struct Closings {
  std::vector<std::vector<std::size_t>> by_candidate;
  std::vector<double> tries;    ///< By hole.
  std::vector<double> closers;  ///< By hole.
};

/// The best candidates first. A hole is worth more the more rarely a candidate closes it, and less
/// for each pick that has closed it.
std::vector<std::size_t> most_telling(Closings closings) {
  std::vector<double> picked(closings.tries.size());
  const auto worth = [&](const std::vector<std::size_t>& closed) {
    double sum = 0;
    for (const std::size_t hole : closed) {
      sum += std::sqrt(closings.tries[hole] / closings.closers[hole]) / (1 + picked[hole]);
    }
    return sum;
  };
  std::vector<std::size_t> picks;
  while (picks.size() < kMostPicks) {
    const auto best = std::ranges::max_element(closings.by_candidate, {}, worth);
    if (best == closings.by_candidate.end() || best->empty()) break;
    picks.push_back(best - closings.by_candidate.begin());
    for (const std::size_t hole : std::exchange(*best, {})) ++picked[hole];
  }
  return picks;
}

bool is_quick(const Gauntlet::Entry& entry) {
  return std::ranges::all_of(entry.models, [](const TestResult& result) {
    return result.verdict == Verdict::AC && result.cpu < kQuickCandidate;
  });
}

/// The pool's quick inputs, case by case where they have cases. All are in one group, since they
/// may be joined.
std::vector<Test> spare_candidates(const Gauntlet& pool, const spec::Spec* spec) {
  std::vector<Test> candidates;
  for (const Gauntlet::Entry& entry : pool.entries()) {
    const Test& test = entry.test;
    if (candidates.size() >= kMostCandidates) break;
    if (!is_quick(entry) || (!candidates.empty() && test.group != candidates[0].group)) continue;
    std::vector<std::string> cases;
    if (spec != nullptr) cases = spec::split_cases(*spec, test.input->read(), test.spec_group);
    if (cases.empty()) candidates.push_back(test);
    for (const std::string& one : cases) candidates.push_back(with_input(test, one));
  }
  return candidates;
}

}  // namespace

void Campaign::add_spare_tests() {
  std::vector<Contender*> mutants = holes();
  std::erase_if(mutants, [](const Contender* hole) {
    return hole->suspect.kind != Suspect::Kind::Mutant || is_overrun(hole->blow->verdict);
  });
  const std::size_t wanted = std::min(kEnoughTests - std::min(kEnoughTests, problem_.tests.size()),
                                      mutants.size() / kHolesPerNewTest);
  if (result_.new_tests.size() >= wanted) return;

  const spec::Spec* spec = problem_.input_spec.get();
  std::vector<Test> candidates = spare_candidates(pool_, spec);
  Closings closings{std::vector<std::vector<std::size_t>>(candidates.size()),
                    std::vector<double>(mutants.size()), std::vector<double>(mutants.size())};
  const Deadline deadline = until(kSparesEnd);
  in_parallel("Choosing spare tests", candidates.size(), [&](std::size_t index) {
    if (deadline.passed() || referee_.complete(candidates[index])) return;
    Gauntlet trial(referee_, true);
    trial.add(trial.calibrate(candidates[index], models_));
    std::unique_lock lock(mutex_);
    for (std::size_t hole = 0; hole < mutants.size() && !deadline.passed(); ++hole) {
      if (closings.closers[hole] >= kEnoughClosers) continue;
      lock.unlock();
      const Verdict verdict = trial.verdict_on(mutants[hole]->runner, 0, false);
      lock.lock();
      ++closings.tries[hole];
      if (verdict == Verdict::AC || is_overrun(verdict)) continue;
      ++closings.closers[hole];
      closings.by_candidate[index].push_back(hole);
    }
  });

  std::vector<std::string> inputs;
  for (const std::size_t pick : most_telling(std::move(closings))) {
    inputs.push_back(candidates[pick].input->read());
  }
  if (spec != nullptr && !inputs.empty()) {
    inputs = spec::pack_cases(*spec, inputs, candidates[0].spec_group);
  }
  for (const std::string& input : inputs) {
    if (result_.new_tests.size() >= wanted) break;
    Test spare = with_input(candidates[0], input);
    if (!referee_.complete(spare)) add_new_test("spare", spare, true);
  }
}

}  // namespace gavel
