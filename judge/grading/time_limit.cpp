#include "judge/grading/time_limit.hpp"

#include <algorithm>
#include <mutex>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {
namespace {

/// An example, and the tests on which it must be fast enough.
struct Pacesetter {
  const Program* program = nullptr;
  bool accepted = true;
  std::vector<const Test*> tests;
  std::optional<Executable> executable;
  std::string why_left_out;
  Duration slowest{};
};

bool is_name_within(const std::string& name, const std::string& group) {
  return group.empty() || name == group || name.starts_with(group + '/');
}

std::vector<Pacesetter> find_pacesetters(const Problem& problem) {
  std::vector<Pacesetter> found;
  for (const Example& example : problem.examples) {
    Pacesetter pacesetter{.program = &example.program, .accepted = example.accepted};
    for (const Test& test : problem.tests) {
      if (bounds_time_limit(example, test, TimeBound::Lower)) pacesetter.tests.push_back(&test);
    }
    if (!pacesetter.tests.empty()) found.push_back(std::move(pacesetter));
  }
  if (found.empty() && problem.reference) {
    found.push_back({.program = &*problem.reference});
    for (const Test& test : problem.tests) found.back().tests.push_back(&test);
  }
  return found;
}

void compile_pacesetter(const Grader& grader, Pacesetter& pacesetter) {
  try {
    pacesetter.executable = grader.compile(*pacesetter.program, Role::Owner).executable;
    if (!pacesetter.executable) pacesetter.why_left_out = "does not compile";
  } catch (const LanguageError&) {
    pacesetter.why_left_out = "is in a language that is not available here";
  }
}

std::string inference_key(const PreparedGrader& grader,
                          const std::vector<Pacesetter>& pacesetters) {
  Hash key;
  key.field("slowest example 2").field(grader.fingerprint());
  for (const Pacesetter& pacesetter : pacesetters) {
    if (!pacesetter.executable) continue;
    key.field(pacesetter.executable->key).field(std::to_string(pacesetter.executable->time_factor));
    key.field(pacesetter.tests.size());
    for (const Test* test : pacesetter.tests) key.field(test->name);
  }
  return key.finish();
}

void time_pacesetters(const Grader& grader, std::vector<Pacesetter>& pacesetters,
                      const Progress& progress) {
  std::vector<std::pair<Pacesetter*, const Test*>> runs;
  for (Pacesetter& pacesetter : pacesetters) {
    if (!pacesetter.executable) continue;
    for (const Test* test : pacesetter.tests) runs.emplace_back(&pacesetter, test);
  }
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(runs.size(), grader.engine().sandbox.jobs(), [&](std::size_t index) {
    const auto [pacesetter, test] = runs[index];
    std::unique_lock lock(mutex);
    if (progress) progress("Inferring the time limit", done++, runs.size());
    if (!pacesetter->why_left_out.empty()) return;
    lock.unlock();
    const TestResult result = grader.run_test(*pacesetter->executable, *test,
                                              {.rerun_borderline = false, .reuse_results = true});
    lock.lock();
    const bool finished = result.verdict == Verdict::AC || result.verdict == Verdict::WA;
    if (result.verdict == Verdict::TLE || (pacesetter->accepted && !finished)) {
      pacesetter->why_left_out =
          "gets " + std::string(code_of(result.verdict)) + " on " + test->name;
    }
    const Duration time = scaled(result.cpu, 1 / pacesetter->executable->time_factor);
    pacesetter->slowest = std::max(pacesetter->slowest, time);
  });
}

Duration slowest_pacesetter(const Problem& problem, const std::vector<Pacesetter>& pacesetters) {
  std::optional<Duration> slowest;
  std::string reasons;
  for (const Pacesetter& pacesetter : pacesetters) {
    if (pacesetter.why_left_out.empty()) {
      slowest = std::max(slowest.value_or(Duration{}), pacesetter.slowest);
    } else {
      reasons += "; " + pacesetter.program->name + " " + pacesetter.why_left_out;
    }
  }
  // Wrong solutions may be quick only because they skip the work.
  const bool has_a_right_one = std::ranges::any_of(pacesetters, [](const Pacesetter& pacesetter) {
    return pacesetter.accepted && pacesetter.why_left_out.empty();
  });
  if (slowest && (has_a_right_one || std::ranges::none_of(pacesetters, &Pacesetter::accepted))) {
    return *slowest;
  }
  throw UserError(
      {problem.root.string()},
      "the problem states no time limit, and has no solution to infer one from" + reasons,
      "give --time-limit SECONDS, or set limits.time_limit in problem.yaml");
}

}  // namespace

bool covers(const Expectation& rule, const Test& test) {
  if (rule.tests.empty() && rule.groups.empty()) return true;
  return std::ranges::find(rule.tests, test.name) != rule.tests.end() ||
         std::ranges::any_of(rule.groups, [&](const std::string& group) {
           return is_name_within(test.group, group) || is_name_within(test.name, group);
         });
}

bool bounds_time_limit(const Example& example, const Test& test, TimeBound bound) {
  return std::ranges::any_of(example.expectations, [&](const Expectation& rule) {
    return rule.time_bound == bound && covers(rule, test);
  });
}

Duration least_time_limit(Duration slowest, const TimeRules& rules) {
  const Duration needed = scaled(slowest, rules.accepted_to_limit);
  const auto steps = (needed + rules.resolution - Duration(1)) / rules.resolution;
  return rules.resolution * std::max<Duration::rep>(steps, 1);
}

Duration infer_time_limit(Engine& engine, const PreparedProblem& unhurried,
                          const Progress& progress) {
  const Problem& problem = unhurried.problem();
  const PreparedGrader grader(engine, unhurried);
  std::vector<Pacesetter> pacesetters = find_pacesetters(problem);
  parallel_for(pacesetters.size(), engine.sandbox.jobs(),
               [&](std::size_t index) { compile_pacesetter(grader, pacesetters[index]); });

  const std::string key = inference_key(grader, pacesetters);
  const FileLock lock = engine.cache.lock(key);
  if (const auto known = parse_integer(engine.cache.find_record(key).value_or(""))) {
    return least_time_limit(Duration(*known), problem.time_rules);
  }
  time_pacesetters(grader, pacesetters, progress);
  const Duration slowest = slowest_pacesetter(problem, pacesetters);
  engine.cache.put_record(key, std::to_string(slowest.count()));
  return least_time_limit(slowest, problem.time_rules);
}

}  // namespace gavel
