#include "judge/authoring/harden/solution_set.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// A new test may take a solution this near a limit, or as near as the present tests do.
constexpr double kSafeShareOfLimit = 0.8;

}  // namespace

SolutionSet::SolutionSet(HardenContext& context) : context_(context) {
  std::vector<const Program*> programs;
  for (const Example& example : context.problem().examples) {
    if (example.accepted) programs.push_back(&example.program);
  }
  if (programs.empty()) programs.push_back(&context.problem().reference.value());
  std::vector<std::optional<Executable>> executables(programs.size());
  context.in_parallel("Compiling", programs.size(), [&](std::size_t index) {
    executables[index] = context.compile(*programs[index], Role::Owner);
  });
  for (std::size_t index = 0; index < programs.size(); ++index) {
    if (executables[index]) solutions_.push_back({programs[index], std::move(*executables[index])});
  }
}

SolutionSet::SolutionSet(HardenContext& context, const Program& program, Executable executable)
    : context_(context), solutions_{{&program, std::move(executable)}} {}

void SolutionSet::remove(const Executable& executable) {
  std::erase_if(solutions_, [&](const MeasuredSolution& solution) {
    return solution.executable.key == executable.key;
  });
}

void SolutionSet::measure(Deadline deadline) {
  std::vector<const Test*> tests;
  for (const Test& test : context_.problem().tests) tests.push_back(&test);
  std::ranges::stable_sort(tests, std::greater(),
                           [](const Test* test) { return test->input->size(); });
  const std::size_t runs = tests.size() * solutions_.size();
  std::atomic<std::size_t> left_out = 0;
  context_.in_parallel("Timing the tests", runs, [&](std::size_t run) {
    const std::size_t index = run % solutions_.size();
    const Test& test = *tests[run / solutions_.size()];
    MeasuredSolution& solution = solutions_[index];
    std::unique_lock lock(mutex_);
    if (solution.failed_test) return;
    lock.unlock();
    if (deadline.passed() && run >= solutions_.size()) return void(++left_out);
    const TestResult result = result_on(index, test);
    const Verdict verdict =
        result.verdict == Verdict::AC ? Verdict::AC : confirmed_verdict(index, test);
    lock.lock();
    if (verdict != Verdict::AC) solution.failed_test = {test, verdict};
    solution.total_time += result.cpu;
    if (result.cpu >= solution.most_time) solution.slowest_test = &test;
    if (result.memory >= solution.most_memory) solution.hungriest_test = &test;
    solution.most_time = std::max(solution.most_time, result.cpu);
    solution.most_memory = std::max(solution.most_memory, result.memory);
  });
  if (left_out > 0) {
    context_.note(fmt::format("No time for {} of {} of the solutions on the smaller tests.",
                              left_out.load(), counted(runs, "run")));
  }
}

TestResult SolutionSet::result_on(std::size_t solution, const Test& test) {
  const Executable& executable = solutions_[solution].executable;
  const std::pair key(identity_of(test), executable.key);
  std::unique_lock lock(mutex_);
  if (const auto known = results_.find(key); known != results_.end()) return known->second;
  lock.unlock();
  // Only the problem's own tests will be seen again, so only their results go into the cache.
  const bool is_official = std::ranges::count(context_.problem().tests, test.name, &Test::name) > 0;
  TestResult result = context_.grader().run_test(
      executable, test,
      {.time_limit = context_.referee().time_limit(), .reuse_results = is_official});
  lock.lock();
  return results_.emplace(key, std::move(result)).first->second;
}

Duration SolutionSet::usual_time(const Test& test) {
  constexpr Bytes kBytesReadInAMicrosecond = 50;
  const std::string identity = identity_of(test);
  std::optional<Duration> least;
  const std::lock_guard lock(mutex_);
  for (auto known = results_.lower_bound({identity, ""});
       known != results_.end() && known->first.first == identity; ++known) {
    least = std::min(least.value_or(Duration::max()), known->second.cpu);
  }
  return least.value_or(Duration(test.input->size() / kBytesReadInAMicrosecond));
}

Verdict SolutionSet::confirmed_verdict(std::size_t solution, const Test& test) {
  const auto failure = context_.referee().judge(solutions_[solution].executable, test).failure;
  return failure ? failure->verdict : Verdict::AC;
}

void SolutionSet::record_failure(std::size_t solution, const Test& test, Verdict verdict) {
  const std::lock_guard lock(mutex_);
  std::optional<MeasuredSolution::Failure>& known = solutions_[solution].failed_input;
  if (!known || test.input->size() < known->test.input->size()) known = {test, verdict};
}

bool SolutionSet::pass_safely(const Test& test) {
  for (std::size_t index = 0; index < solutions_.size(); ++index) {
    const MeasuredSolution& solution = solutions_[index];
    const bool is_too_heavy = solution.failed_test && is_overrun(solution.failed_test->verdict);
    if (solution.failed_test && !(is_too_heavy && test.input->size() <= kSmallInputBytes)) continue;
    if (context_.is_out_of_time()) return false;
    const TestResult result = result_on(index, test);
    if (is_too_heavy && (result.verdict == Verdict::AC || is_overrun(result.verdict))) continue;
    if (result.verdict != Verdict::AC) {
      std::unique_lock lock(mutex_);
      const bool is_known = solution.failed_input && is_overrun(result.verdict);
      lock.unlock();
      const Verdict verdict = is_known ? Verdict::AC : confirmed_verdict(index, test);
      if (verdict != Verdict::AC) record_failure(index, test, verdict);
      context_.note("Left out the inputs on which " + solution.program->name + " fails.");
      return false;
    }
    const Duration safe_time = scaled(context_.referee().time_limit(),
                                      kSafeShareOfLimit * solution.executable.time_factor);
    const auto safe_memory = static_cast<Bytes>(
        kSafeShareOfLimit * static_cast<double>(context_.problem().limits.memory));
    if (result.cpu > std::max(safe_time, solution.most_time) ||
        result.memory > std::max(safe_memory, solution.most_memory + kMiB)) {
      context_.note("Left out the inputs that take " + solution.program->name +
                    " past 80% of a limit.");
      return false;
    }
  }
  return true;
}

void SolutionSet::blame_reference(Test test) {
  const Executable& reference = context_.referee().reference();
  test.answer = Blob();
  for (std::size_t index = 0; index < solutions_.size(); ++index) {
    if (solutions_[index].executable.key != reference.key) continue;
    const Verdict verdict =
        context_.grader()
            .run_unchecked(reference, test, {.time_limit = context_.referee().time_limit()})
            .verdict;
    if (verdict != Verdict::AC) return record_failure(index, test, verdict);
  }
}

}  // namespace gavel
