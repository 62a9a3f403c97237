#include "judge/authoring/harden/worst_cases.hpp"

#include <algorithm>
#include <tuple>

#include "judge/coverage/explorer.hpp"
#include "judge/search/worst_case.hpp"

namespace gavel {
namespace {

/// Tests are too light if an input is this much heavier, and heavy enough to measure.
constexpr double kMuchHeavier = 1.5;
constexpr Duration kNoticeableTime = std::chrono::milliseconds(50);
constexpr Bytes kNoticeableMemory = 16 * kMiB;
constexpr int kTimingTurns = 2;
constexpr double kNearMemoryLimit = 0.8;
/// Answers that stay below this are not worth a climb.
constexpr double kNoticeableAnswer = 100;

bool outweighs_tests(const WorstCase& worst) {
  if (worst.of_memory) {
    return worst.memory > kNoticeableMemory && worst.memory > worst.memory_on_tests * kMuchHeavier;
  }
  return worst.time > kNoticeableTime && worst.time > worst.time_on_tests * kMuchHeavier;
}

/// The tests' times may come from the cache, or from a moment when the machine was faster. So the
/// two inputs are timed again in turns, and each counts with its lightest run.
void time_in_turns(const Referee& referee, const Executable& solution, const Test& heaviest_test,
                   const Test& heaviest_input, WorstCase& worst) {
  const auto time_on = [&](const Test& test) {
    const RunOptions options{.time_limit = referee.time_limit(), .reuse_results = false};
    return referee.grader().run_test(solution, test, options).cpu;
  };
  worst.time = worst.time_on_tests = Duration::max();
  for (int turn = 0; turn < kTimingTurns; ++turn) {
    worst.time_on_tests = std::min(worst.time_on_tests, time_on(heaviest_test));
    worst.time = std::min(worst.time, time_on(heaviest_input));
  }
}

}  // namespace

std::optional<Test> WorstCaseSearch::climb(const Executable& solution, WorstCase& worst,
                                           std::vector<Test> starts, Deadline deadline) {
  // Of a test with files of its own, the input alone is no test.
  std::erase_if(starts, [](const Test& test) { return !test.files.empty(); });
  const ClimbOptions options{worst.of_memory ? ClimbGoal::Memory : ClimbGoal::Time,
                             context_.options().seed, std::move(starts)};
  std::optional<HeaviestInput> heaviest =
      find_worst_case(context_.referee(), solution, context_.maker().pattern(), options, deadline);
  if (!heaviest) return std::nullopt;
  worst.verdict = heaviest->result.verdict;
  worst.time = heaviest->result.cpu;
  worst.memory = heaviest->result.memory;
  worst.origin = heaviest->origin;
  return std::move(heaviest->test);
}

WorstCaseSearch::Found WorstCaseSearch::search(const MeasuredSolution& solution, bool of_memory,
                                               std::vector<Test> starts, Deadline deadline) {
  const Problem& problem = context_.problem();
  Referee& referee = context_.referee();
  const Test* heaviest_test = of_memory ? solution.hungriest_test : solution.slowest_test;
  if (heaviest_test != nullptr) starts.insert(starts.begin(), *heaviest_test);
  Found found{{.program = solution.program->name,
               .of_memory = of_memory,
               .time_on_tests = solution.most_time,
               .memory_on_tests = solution.most_memory}};
  WorstCase& worst = found.worst;
  found.input = climb(solution.executable, worst, std::move(starts), deadline);
  if (!found.input) return found;
  if (heaviest_test != nullptr && !of_memory && worst.verdict == Verdict::AC &&
      outweighs_tests(worst)) {
    Test answered = *found.input;
    if (!referee.complete(answered)) {
      time_in_turns(referee, solution.executable, *heaviest_test, answered, worst);
    }
  }
  found.outweighs_tests = outweighs_tests(worst);
  if (found.outweighs_tests) worst.finding = WorstCase::Finding::LightTests;
  if (worst.verdict != Verdict::AC || worst.memory > problem.limits.memory * kNearMemoryLimit ||
      worst.time * problem.time_rules.accepted_to_limit >
          referee.time_limit() * solution.executable.time_factor) {
    worst.finding = WorstCase::Finding::NearLimit;
  }
  return found;
}

void WorstCaseSearch::propose(const Found& found) {
  if (!found.input) return;
  const WorstCase& worst = found.worst;
  if (const auto test = found.outweighs_tests ? new_tests_.vet(*found.input) : std::nullopt) {
    new_tests_.add(
        (worst.of_memory ? "memory " : "time ") + fs::path(worst.program).stem().string(), *test,
        NewTest::Reason::WorstCase);
  }
  const std::lock_guard lock(mutex_);
  worst_cases_.push_back(worst);
}

std::vector<Test> WorstCaseSearch::costliest_inputs(const Program& program, Deadline deadline) {
  const Language& language = context_.grader().engine().toolchain.language_of(program, Role::Owner);
  if (!has_plain_outputs(context_.problem()) || deadline.passed() ||
      TracedProgram::method_for(language) == TracedProgram::Method::None) {
    return {};
  }
  const TracedProgram traced(context_.grader(), program, Role::Owner);
  if (!traced.built()) return {};
  return Explorer(context_.referee(), context_.maker(), {&traced},
                  {.seed = context_.options().seed, .cpu_limit = context_.referee().time_limit()})
      .climb_cost(deadline);
}

std::optional<Test> WorstCaseSearch::search_too_slow(const CompiledSuspect& slow,
                                                     std::vector<Test> starts, Deadline deadline) {
  const std::vector<Test> costliest =
      costliest_inputs(*slow.program, Deadline(deadline.left() / 3));
  starts.insert(starts.begin(), costliest.begin(), costliest.end());
  WorstCase worst{slow.suspect.program};
  std::optional<Test> test = climb(slow.executable, worst, std::move(starts), deadline);
  if (!test) return std::nullopt;
  worst.finding = worst.verdict == Verdict::AC ? WorstCase::Finding::UnderLimit
                                               : WorstCase::Finding::LightTests;
  const std::lock_guard lock(mutex_);
  worst_cases_.push_back(std::move(worst));
  return test;
}

std::optional<Test> WorstCaseSearch::search_largest_answer(Deadline deadline) {
  ClimbOptions options{ClimbGoal::Answer, context_.options().seed};
  double largest = kNoticeableAnswer;
  for (const Test& test : context_.problem().tests) {
    const double answer = largest_number_in(test.answer.value());
    if (answer < largest || !test.files.empty()) continue;
    largest = answer;
    options.starts = {test};
  }
  if (options.starts.empty()) return std::nullopt;
  std::optional<HeaviestInput> heaviest =
      find_worst_case(context_.referee(), context_.referee().reference(),
                      context_.maker().pattern(), options, deadline);
  return heaviest ? std::optional(std::move(heaviest->test)) : std::nullopt;
}

std::vector<Test> WorstCaseSearch::search_all(const SolutionSet& accepted,
                                              const std::vector<CompiledSuspect*>& survivors,
                                              const std::vector<Test>& starts, Deadline deadline) {
  struct Job {
    std::string subject;
    std::function<std::optional<Test>(Deadline)> run;
  };
  std::vector<Job> jobs;
  for (const CompiledSuspect* survivor : survivors) {
    if (!survivor->too_slow) continue;
    jobs.push_back({survivor->suspect.program, [&, survivor](Deadline turn) {
                      return search_too_slow(*survivor, starts, turn);
                    }});
  }
  jobs.push_back({"the answer", [&](Deadline turn) { return search_largest_answer(turn); }});
  std::vector<const MeasuredSolution*> slowest_first;
  for (const MeasuredSolution& solution : accepted.all()) {
    if (!solution.failed_test) slowest_first.push_back(&solution);
  }
  std::ranges::stable_sort(slowest_first, std::greater(), &MeasuredSolution::most_time);
  for (const MeasuredSolution* solution : slowest_first) {
    for (const bool of_memory : {false, true}) {
      if (of_memory && solution->most_memory < context_.problem().limits.memory / 4) continue;
      jobs.push_back({solution->program->name, [&, solution, of_memory](Deadline turn) {
                        const Found found = search(*solution, of_memory, starts, turn);
                        propose(found);
                        return found.input;
                      }});
    }
  }

  std::vector<Test> heaviest;
  context_.in_parallel("Looking for worst cases", jobs.size(), [&](std::size_t index) {
    if (deadline.passed()) {
      return context_.note("No time to look for the worst case of " + jobs[index].subject + ".");
    }
    std::optional<Test> test = jobs[index].run(context_.turn_before(deadline, jobs.size() - index));
    if (!test || context_.referee().complete(*test)) return;
    test->name = "worst case";
    const std::lock_guard lock(mutex_);
    heaviest.push_back(std::move(*test));
  });
  return heaviest;
}

std::vector<WorstCase> WorstCaseSearch::report() {
  std::ranges::sort(worst_cases_, {}, [](const WorstCase& worst) {
    return std::tie(worst.program, worst.of_memory);
  });
  return worst_cases_;
}

}  // namespace gavel
