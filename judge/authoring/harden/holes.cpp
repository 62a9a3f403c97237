#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "judge/authoring/harden/campaign.hpp"
#include "judge/search/shrinker.hpp"

namespace gavel {
namespace {

/// Where in the budget the search for inputs that close several holes ends.
constexpr double kCoverEnd = 0.85;

std::string label_of(const Suspect& suspect) {
  const std::string stem = fs::path(suspect.program).stem().string();
  return suspect.kind == Suspect::Kind::Mutant ? fmt::format("{} line {}", stem, suspect.line)
                                               : stem;
}

}  // namespace

std::vector<Contender*> Campaign::holes() {
  std::vector<Contender*> found;
  for (Contender& contender : contenders_) {
    if (contender.blow) found.push_back(&contender);
  }
  // Real programs first: they name the new tests, and get their proofs however short time is.
  std::ranges::stable_partition(
      found, [](const Contender* hole) { return hole->suspect.kind != Suspect::Kind::Mutant; });
  return found;
}

std::string Campaign::add_new_test(const std::string& label, const Test& test, bool spare) {
  for (const NewTest& known : result_.new_tests) {
    if (known.group == test.group && known.input.hash() == test.input->hash()) return known.name;
  }
  std::string name = label;
  for (int copy = 2; std::ranges::count(result_.new_tests, name, &NewTest::name) > 0; ++copy) {
    name = fmt::format("{} {}", label, copy);
  }
  result_.new_tests.push_back({name, test.group, *test.input, spare});
  return name;
}

/// Tries the input that showed each hole on the other holes too, and picks greedily.
void Campaign::cover_holes() {
  std::vector<Contender*> open = holes();
  // Where accepted solutions disagree, it is for the setter to say which answer is right.
  std::erase_if(
      open, [](const Contender* hole) { return hole->suspect.kind == Suspect::Kind::Accepted; });
  std::map<std::size_t, std::set<Contender*>> closes;
  for (Contender* hole : open) closes[hole->blow->test].insert(hole);
  std::vector<std::size_t> inputs;
  for (const auto& entry : closes) inputs.push_back(entry.first);
  std::ranges::sort(inputs, {},
                    [&](std::size_t input) { return pool_.entries()[input].test.input->size(); });

  in_parallel("Choosing tests", open.size(), [&](std::size_t index) {
    Contender* hole = open[index];
    const Deadline deadline = turn_until(kCoverEnd, open.size() - index);
    for (const std::size_t input : inputs) {
      if (deadline.passed()) return;
      if (input == hole->blow->test ||
          (input < hole->runner.passed.size() && hole->runner.passed[input]))
        continue;
      const Verdict verdict = pool_.verdict_on(hole->runner, input, false);
      if (verdict == Verdict::AC || is_overrun(verdict)) continue;
      const std::lock_guard lock(mutex_);
      closes[input].insert(hole);
    }
  });

  while (!open.empty()) {
    const std::size_t best = *std::ranges::max_element(
        inputs, {}, [&](std::size_t input) { return closes[input].size(); });
    const std::set<Contender*> closed = closes[best];
    const auto is_closed = [&](Contender* hole) { return closed.contains(hole); };
    const std::string name = add_new_test(
        label_of((*std::ranges::find_if(open, is_closed))->suspect), pool_.entries()[best].test);
    for (Contender* hole : closed) hole->suspect.killer = name;
    std::erase_if(open, is_closed);
    for (auto& entry : closes) std::erase_if(entry.second, is_closed);
  }
}

void Campaign::prove_holes() {
  const std::vector<Contender*> found = holes();
  const StressOptions alone{.parallel = false};
  in_parallel("Shrinking", found.size(), [&](std::size_t index) {
    Contender& hole = *found[index];
    const Test& test = pool_.entries()[hole.blow->test].test;
    Counterexample proof{hole.blow->verdict, test.input->read(), test.answer->read()};
    // To see an overrun again takes the whole time limit.
    const bool mutant = hole.suspect.kind == Suspect::Kind::Mutant;
    if (!is_overrun(proof.verdict) && !(mutant && until(1).passed())) {
      const Deadline deadline = turn_until(
          1, mutant ? found.size() - index : std::min(found.size() - index, 4UL * jobs_));
      if (std::optional<Counterexample> failure = referee_.judge(hole.executable, test).failure) {
        proof =
            Shrinker(referee_, hole.executable, alone, deadline).shrink(test, std::move(*failure));
      }
    }
    proof.seed = options_.seed;
    hole.suspect.proof = std::move(proof);
  });
}

}  // namespace gavel
