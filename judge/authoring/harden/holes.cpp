#include "judge/authoring/harden/holes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "judge/search/shrinker.hpp"

namespace gavel {
namespace {

std::string label_of(const Suspect& suspect) {
  const std::string stem = fs::path(suspect.program).stem().string();
  return suspect.kind == Suspect::Kind::Mutant ? fmt::format("{} line {}", stem, suspect.line)
                                               : stem;
}

Counterexample proof_of(HardenContext& context, const Executable& executable, const Test& test,
                        Verdict verdict, Deadline deadline) {
  Counterexample proof{verdict, test.input->read(), test.answer->read()};
  // To see an overrun again takes the whole time limit.
  const bool has_time = !deadline.passed() || test.input->size() <= kSmallInputBytes;
  if (!is_overrun(verdict) && has_time) {
    const StressOptions alone{.parallel = false};
    if (std::optional<Counterexample> failure = context.referee().judge(executable, test).failure) {
      proof = Shrinker(context.referee(), executable, alone, deadline)
                  .shrink(test, std::move(*failure));
    }
  }
  proof.seed = context.options().seed;
  return proof;
}

}  // namespace

/// Tries the input that showed each hole on the other holes too, and picks greedily.
void close_holes(HardenContext& context, std::vector<CompiledSuspect*> holes, InputPool& pool,
                 NewTests& new_tests, Deadline deadline) {
  std::erase_if(holes, [](const CompiledSuspect* hole) { return !hole->suspect.killer.empty(); });
  const auto test_at = [&](std::size_t input) -> const Test& {
    return pool.inputs().entries()[input].test;
  };
  std::map<std::size_t, std::set<CompiledSuspect*>> closes;
  for (CompiledSuspect* hole : holes) closes[hole->rejection->test].insert(hole);
  std::vector<std::size_t> shown_by;
  for (const auto& entry : closes) shown_by.push_back(entry.first);
  std::ranges::sort(shown_by, {}, [&](std::size_t input) { return test_at(input).input->size(); });

  std::mutex mutex;
  context.in_parallel("Choosing tests", holes.size(), [&](std::size_t index) {
    CompiledSuspect* hole = holes[index];
    const std::vector<bool>& passed = hole->on_pool.passed;
    const Deadline turn = context.turn_before(deadline, holes.size() - index);
    for (const std::size_t input : shown_by) {
      if (turn.passed()) return;
      if (input == hole->rejection->test || (input < passed.size() && passed[input])) continue;
      const Verdict verdict = pool.inputs().verdict_on(hole->on_pool, input);
      if (verdict == Verdict::AC || is_overrun(verdict)) continue;
      const std::lock_guard lock(mutex);
      closes[input].insert(hole);
    }
  });

  std::set<std::string> proposed;
  for (const Test& test : new_tests.tests()) proposed.insert(identity_of(test));
  const auto merit = [&](std::size_t input) {
    const bool is_free = !closes[input].empty() && proposed.contains(identity_of(test_at(input)));
    return std::pair(is_free, closes[input].size());
  };
  while (!holes.empty()) {
    const std::size_t best = std::ranges::max(shown_by, {}, merit);
    const std::set<CompiledSuspect*> closed = closes[best];
    const auto is_closed = [&](CompiledSuspect* hole) { return closed.contains(hole); };
    const std::string name =
        new_tests.add(label_of((*std::ranges::find_if(holes, is_closed))->suspect),
                      new_tests.vet(test_at(best)).value(), NewTest::Reason::Hole);
    for (CompiledSuspect* hole : closed) hole->suspect.killer = name;
    std::erase_if(holes, is_closed);
    for (auto& entry : closes) std::erase_if(entry.second, is_closed);
  }
}

void prove_holes(HardenContext& context, const std::vector<CompiledSuspect*>& holes,
                 InputPool& pool, NewTests& new_tests, Deadline deadline) {
  context.in_parallel("Shrinking", holes.size(), [&](std::size_t index) {
    CompiledSuspect& hole = *holes[index];
    // A real program's proof matters more than those of the many mutants behind it.
    std::size_t waiting = holes.size() - index;
    if (hole.program != nullptr) waiting = std::min<std::size_t>(waiting, 4UL * context.jobs());
    const Test test = new_tests.vet(pool.inputs().entries()[hole.rejection->test].test).value();
    hole.suspect.proof = proof_of(context, hole.executable, test, hole.rejection->verdict,
                                  context.turn_before(deadline, waiting));
  });
}

std::vector<Suspect> failing_accepted(HardenContext& context, const SolutionSet& accepted,
                                      Deadline deadline) {
  std::vector<Suspect> suspects;
  for (const MeasuredSolution& solution : accepted.all()) {
    Suspect suspect{Suspect::Kind::Accepted, solution.program->name};
    if (solution.failed_test) {
      suspect.fate = Suspect::Fate::Killed;
      suspect.killer = solution.failed_test->test.name;
    } else if (solution.failed_input) {
      suspect.fate = Suspect::Fate::Strengthened;
      suspect.proof = proof_of(context, solution.executable, solution.failed_input->test,
                               solution.failed_input->verdict, Deadline(deadline.left() / 2));
    } else {
      continue;
    }
    suspects.push_back(std::move(suspect));
  }
  return suspects;
}

}  // namespace gavel
