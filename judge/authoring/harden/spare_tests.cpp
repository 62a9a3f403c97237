// A mutant stands for a family of mistakes, and one input that catches it often misses its
// relatives. Where a problem has hardly any tests, the holes are therefore closed more than once.

#include <algorithm>

#include "judge/authoring/harden/campaign.hpp"

namespace gavel {
namespace {

/// Where in the budget the search for spare tests ends.
constexpr double kSparesEnd = 0.94;
/// A problem with this many tests, new ones included, gets no spares.
constexpr std::size_t kEnoughTests = 24;
constexpr std::size_t kHolesPerNewTest = 2;
constexpr std::size_t kMostCandidates = 400;
constexpr Duration kQuickCandidate = std::chrono::milliseconds(10);

/// For each candidate input, the holes that it closes.
using Closings = std::vector<std::vector<std::size_t>>;

/// Picks up to `count` candidates. A hole is worth more the fewer candidates close it, and half as
/// much for each pick that has closed it.
std::vector<std::size_t> most_telling(Closings closings, std::size_t holes, std::size_t count) {
  std::vector<double> closers(holes);
  for (const std::vector<std::size_t>& closed : closings) {
    for (const std::size_t hole : closed) ++closers[hole];
  }
  const auto worth = [&](const std::vector<std::size_t>& closed) {
    double sum = 0;
    for (const std::size_t hole : closed) sum += 1 / closers[hole];
    return sum;
  };
  std::vector<std::size_t> picks;
  while (picks.size() < count) {
    const auto best = std::ranges::max_element(closings, {}, worth);
    if (best == closings.end() || best->empty()) break;
    picks.push_back(best - closings.begin());
    for (const std::size_t hole : std::exchange(*best, {})) closers[hole] *= 2;
  }
  return picks;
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

  std::vector<std::size_t> candidates;
  for (std::size_t input = 0; input < pool_.entries().size(); ++input) {
    const bool plain = std::ranges::all_of(pool_.entries()[input].models, [](const auto& result) {
      return result.verdict == Verdict::AC && result.cpu < kQuickCandidate;
    });
    if (plain && candidates.size() < kMostCandidates) candidates.push_back(input);
  }
  Closings closings(candidates.size());
  const Deadline deadline = until(kSparesEnd);
  in_parallel("Choosing spare tests", candidates.size(), [&](std::size_t index) {
    for (std::size_t hole = 0; hole < mutants.size() && !deadline.passed(); ++hole) {
      const Verdict verdict = pool_.verdict_on(mutants[hole]->runner, candidates[index], false);
      if (verdict != Verdict::AC && !is_overrun(verdict)) closings[index].push_back(hole);
    }
  });
  for (const std::size_t pick :
       most_telling(std::move(closings), mutants.size(), wanted - result_.new_tests.size())) {
    add_new_test("spare", pool_.entries()[candidates[pick]].test, true);
  }
}

}  // namespace gavel
