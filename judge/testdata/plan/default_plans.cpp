#include "judge/testdata/plan/default_plans.hpp"

#include <algorithm>
#include <set>

#include "judge/base/hash.hpp"
#include "judge/testdata/plan/choose_plan.hpp"

namespace gavel {
namespace {

/// With the samples. Several plans share this, but each may have `kLeastPlanSize` tests.
constexpr std::size_t kMostPlannedTests = 100;
constexpr std::size_t kLeastPlanSize = 25;

ChosenPlan cached_plan(Toolchain& toolchain, const Problem& problem, const Test& pattern,
                       std::size_t most, const Progress& progress) {
  CachedMaker maker(toolchain, problem);
  const Test blank = with_input(pattern, "");
  std::vector<std::function<std::string()>> compiling_keys = {
      [&] { return maker.maker().answer_key(blank); },
      [&] { return maker.maker().validation_key(blank); }};
  std::vector<std::string> keys(compiling_keys.size());
  if (progress) progress("Compiling the jury's programs", 0, 0);
  parallel_for(keys.size(), toolchain.sandbox().jobs(),
               [&](std::size_t index) { keys[index] = compiling_keys[index](); });
  Hash hash;
  hash.field("plan").field(kPlanRevision).field(most).field(keys);
  for (const Test& test : problem.tests) {
    if (test.sample && test.input) hash.field(test.input->hash());
  }
  const std::string key = hash.finish();

  Cache& cache = toolchain.cache();
  const FileLock lock = cache.lock(key);
  if (const std::optional<std::string> text = cache.find_record(key)) {
    return read_chosen_plan(parse_yaml(*text, "the cached plan"));
  }
  ChosenPlan plan = choose_plan(toolchain, maker, problem, pattern, most, progress);
  cache.put_record(key, chosen_plan_yaml(plan));
  return plan;
}

/// A rule that covered every test of the plan covers every new one.
void widen_expectations(Problem& problem, const std::vector<Test>& before,
                        const std::vector<Test>& after) {
  for (Example& example : problem.examples) {
    for (Expectation& rule : example.expectations) {
      const auto is_listed = [&](const Test& test) {
        return std::ranges::count(rule.tests, test.name) > 0;
      };
      if (!std::ranges::all_of(before, is_listed)) continue;
      for (const Test& test : after) {
        if (!is_listed(test)) rule.tests.push_back(test.name);
      }
    }
  }
}

}  // namespace

void choose_default_plans(Toolchain& toolchain, Problem& problem, const Progress& progress) {
  std::set<std::string> plans;
  for (const Test& test : problem.tests) {
    if (!test.default_plan.empty()) plans.insert(test.default_plan);
  }
  const auto samples =
      static_cast<std::size_t>(std::ranges::count_if(problem.tests, &Test::sample));
  for (const std::string& prefix : plans) {
    if (problem.plan_notes.contains(prefix)) continue;
    const std::size_t most = std::max(
        kLeastPlanSize, (kMostPlannedTests - std::min(kMostPlannedTests, samples)) / plans.size());
    const auto is_of_plan = [&](const Test& test) { return test.default_plan == prefix; };
    const auto begin = std::ranges::find_if(problem.tests, is_of_plan);
    const auto end = std::find_if_not(begin, problem.tests.end(), is_of_plan);
    const std::vector<Test> before(begin, end);

    ChosenPlan plan = cached_plan(toolchain, problem, before[0], most, progress);
    // A test that the user has named keeps its name.
    std::erase_if(plan.tests, [&](const ChosenTest& chosen) {
      return std::ranges::any_of(problem.tests, [&](const Test& test) {
        return !is_of_plan(test) && test.name == prefix + chosen.name;
      });
    });
    const std::vector<Test> after = tests_of_plan(plan, before[0]);
    problem.tests.insert(problem.tests.erase(begin, end), after.begin(), after.end());
    problem.plan_notes[prefix] = notes_of_plan(plan, before[0]);
    widen_expectations(problem, before, after);
  }
}

}  // namespace gavel
