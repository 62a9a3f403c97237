#include "judge/grading/test_runner.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
#include "judge/grading/outcome_record.hpp"
#include "judge/running/answer_files.hpp"
#include "judge/running/sanitizers/memory_check.hpp"
#include "judge/running/solution.hpp"

namespace gavel {
namespace {

/// A program may run this far past its limit. If it ends in between, noise may be to blame, and it
/// is run again.
constexpr double kBorderlineFactor = 1.1;
constexpr int kBorderlineRuns = 3;
/// For a problem that has no time limit yet.
constexpr Duration kProvisionalLimit = std::chrono::seconds(10);

void apply_decision(TestOutcome& outcome, Decision decision) {
  outcome.result.verdict = decision.verdict;
  outcome.result.message = std::move(decision.message);
  outcome.result.team_message = std::move(decision.team_message);
  outcome.result.spacing_credit = decision.spacing_credit;
  outcome.award = decision.award;
}

/// Whatever a program did after its time was up does not count, however long it was let run.
void apply_time_limit(TestOutcome& outcome, Duration limit) {
  TestResult& result = outcome.result;
  const RunLimits limits{.cpu = limit, .wall = wall_limit_for(scaled(limit, kBorderlineFactor))};
  if (result.cpu <= limits.cpu && outcome.own_wall <= limits.wall) return;
  const RunUsage usage{.ending = result.cpu > limit ? Ending::CpuLimit : Ending::WallLimit,
                       .cpu = result.cpu,
                       .wall = result.wall};
  apply_decision(outcome, {Verdict::TLE, describe_ending(usage, limits)});
  result.answer_excerpt.clear();
  result.output_excerpt.clear();
  result.accepted_by.reset();
}

/// Whether a run under this limit and cap would have ended as the remembered one did.
bool still_holds(const TestOutcome& known, Duration limit, Duration cap) {
  if (known.result.stopped) return known.cap >= cap;
  const Duration cpu = known.result.cpu;
  return known.result.borderline || cpu <= limit || cpu > scaled(limit, kBorderlineFactor);
}

}  // namespace

Duration TestRunner::time_limit(const Executable& executable, const RunOptions& options) const {
  return scaled(options.time_limit.value_or(problem_.limits.time.value_or(kProvisionalLimit)),
                executable.time_factor);
}

std::string TestRunner::key_of(const Test& test) const {
  Hash hash;
  hash.field(jury_.key()).field(problem_.max_passes);
  hash.field(problem_.limits.memory).field(problem_.limits.output);
  hash.field(problem_.input_file).field(problem_.output_file);
  hash.field(test.input.value().hash()).field(test.answer.value().hash());
  hash.field(test.args).field(test.checker_args);
  if (problem_.coursework.child_processes > 0) hash.field(problem_.coursework.child_processes);
  if (const auto& joined = problem_.communication) {
    hash.field("copies").field(joined->copies).field(joined->named_pipes);
  }
  // Tests with equal inputs still have a handed-in file each.
  if (problem_.output_only) hash.field(test.name);
  return add_files(hash, test.files).finish();
}

TestOutcome TestRunner::run(const Executable& executable, const Test& test,
                            const RunOptions& options) const {
  const Duration limit = time_limit(executable, options);
  const double factor =
      std::max(options.overtime, options.rerun_borderline ? kBorderlineFactor : 1);
  const Attempt attempt{toolchain_,
                        problem_,
                        jury_,
                        executable,
                        scaled(limit, factor),
                        options.keep_output,
                        options.keep_dialogue,
                        options.try_other_comparisons,
                        options.stop};

  const bool reuse = options.reuse_results && !options.keep_output && !options.keep_dialogue;
  const std::string key = reuse ? Hash()
                                      .field(executable.key)
                                      .field(key_of(test))
                                      .field(options.try_other_comparisons)
                                      .finish()
                                : "";
  std::optional<TestOutcome> outcome =
      reuse ? recall_outcome(toolchain_.cache(), key) : std::nullopt;
  if (!outcome || !still_holds(*outcome, limit, attempt.cap)) {
    outcome = options.rerun_borderline ? run_with_borderline_reruns(attempt, test, limit)
                                       : run_passes(attempt, test);
    // A program that the fallback sandbox stopped may run in the usual one.
    const Verdict verdict = outcome->result.verdict;
    const bool may_differ = verdict == Verdict::JE ||
                            (verdict == Verdict::RTE &&
                             toolchain_.sandbox().protections().isolation == Isolation::Landlock);
    if (reuse && !may_differ && !options.stop.stop_requested()) {
      remember_outcome(toolchain_.cache(), key, *outcome);
    }
  }
  apply_time_limit(*outcome, limit);
  outcome->result.name = test.name;
  return std::move(*outcome);
}

TestOutcome TestRunner::run_with_borderline_reruns(const Attempt& attempt, const Test& test,
                                                   Duration limit) const {
  TestOutcome best = run_passes(attempt, test);
  auto is_borderline = [&] {
    return !best.result.stopped && best.result.cpu > limit &&
           best.result.cpu <= scaled(limit, kBorderlineFactor);
  };
  for (int runs = 1; runs < kBorderlineRuns && is_borderline(); ++runs) {
    TestOutcome again = run_passes(attempt, test);
    if (again.result.cpu < best.result.cpu && !again.result.stopped) best = std::move(again);
    best.result.borderline = true;
  }
  return best;
}

TestOutcome TestRunner::run_passes(const Attempt& attempt, const Test& test) const {
  TestOutcome outcome{.cap = attempt.cap};
  Pass pass{test, test.input.value()};
  for (int number = 1;; ++number) {
    Decision decision = type_of(problem_).run(attempt, pass, outcome);
    if (advance_to_next_pass(problem_, number, decision, pass)) continue;
    if (decision.verdict == Verdict::AC || decision.spacing_credit) {
      apply_memory_check(toolchain_, problem_, attempt.solution, test, attempt.cap, decision,
                         attempt.stop);
      if (decision.verdict == Verdict::RTE) outcome.result.accepted_by.reset();
    }
    if (decision.verdict == Verdict::AC) outcome.result.error_output.clear();
    apply_decision(outcome, std::move(decision));
    return outcome;
  }
}

TestResult TestRunner::run_unchecked(const Executable& executable, const Test& test,
                                     const RunOptions& options) const {
  if (is_answers(executable)) {
    return {.name = test.name, .verdict = Verdict::JE, .message = "answer files cannot be run"};
  }
  const Duration limit = time_limit(executable, options);
  const RunRequest request = solution_request(toolchain_, problem_, executable, test,
                                              test.input.value(), scaled(limit, options.overtime));
  const RunResult run = toolchain_.run(executable, request, options.stop);
  TestOutcome outcome{.result = {.name = test.name, .verdict = Verdict::AC}};
  note_usage(outcome, run);
  const Blob* output = solution_output(problem_, run);
  outcome.result.output = output != nullptr ? *output : Blob();
  if (!run.succeeded()) apply_decision(outcome, rule_on_failure(outcome, run, request.limits));
  apply_time_limit(outcome, limit);
  return std::move(outcome.result);
}

TestOutcome TestRunner::check_output(const Test& test, const Blob& output) const {
  TestOutcome outcome{.result = {.name = test.name}};
  apply_decision(outcome, jury_.check({test, test.input.value()}, output, {}));
  return outcome;
}

}  // namespace gavel
