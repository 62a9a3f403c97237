#include "judge/grading/test_runner.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
#include "judge/grading/excerpt.hpp"
#include "judge/grading/outcome_record.hpp"
#include "judge/sandbox/host_limits.hpp"
#include "judge/testdata/solution.hpp"

namespace gavel {
namespace {

/// A program may run this far past its limit. If it ends in between, noise may be to blame, and it
/// is run again.
constexpr double kBorderlineFactor = 1.1;
constexpr int kBorderlineRuns = 3;
constexpr Bytes kKeptErrorOutput = 4 * kKiB;
/// For a problem that has no time limit yet.
constexpr Duration kProvisionalLimit = std::chrono::seconds(10);

Verdict verdict_of_failure(Ending ending) {
  switch (ending) {
    case Ending::Exited:
    case Ending::Signalled:
    case Ending::TaskLimit:
      return Verdict::RTE;
    case Ending::CpuLimit:
    case Ending::WallLimit:
      return Verdict::TLE;
    case Ending::MemoryLimit:
      return Verdict::MLE;
    case Ending::OutputLimit:
    case Ending::DiskLimit:
      return Verdict::OLE;
    case Ending::Cancelled:
      break;
  }
  return Verdict::JE;
}

/// Of several passes, the slowest and the largest count.
void note_usage(TestOutcome& outcome, const RunResult& run, Duration excused = {}) {
  TestResult& result = outcome.result;
  if (run.ending != Ending::WallLimit) {
    outcome.own_wall = std::max(outcome.own_wall, run.wall - run.starved - excused);
  }
  result.cpu = std::max(result.cpu, run.cpu);
  result.wall = std::max(result.wall, run.wall);
  result.memory = std::max(result.memory, run.memory);
  result.error_output = run.error_output.read(kKeptErrorOutput);
}

Decision rule_on_failure(TestOutcome& outcome, const RunResult& run, const RunLimits& limits) {
  const Verdict verdict = verdict_of_failure(run.ending);
  outcome.stopped = verdict == Verdict::TLE;
  return {verdict, describe_ending(run, limits)};
}

void apply_decision(TestOutcome& outcome, Decision decision) {
  outcome.result.verdict = decision.verdict;
  outcome.result.message = std::move(decision.message);
  outcome.result.team_message = std::move(decision.team_message);
  outcome.award = decision.award;
}

void add_excerpts(TestResult& result, const Decision& decision, const Blob& answer,
                  const Blob& output) {
  constexpr std::size_t kLinesBefore = 2;
  const std::size_t line = std::max<std::size_t>(decision.output_line, 1);
  const std::size_t answer_line = decision.answer_line > 0 ? decision.answer_line : line;
  const std::size_t before = std::min({kLinesBefore, line - 1, answer_line - 1});
  result.excerpt_line = line - before;
  result.answer_excerpt = excerpt_of(answer, answer_line - before);
  result.output_excerpt = excerpt_of(output, line - before);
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
}

/// Whether a run under this limit and cap would have ended as the remembered one did.
bool still_holds(const TestOutcome& known, Duration limit, Duration cap) {
  if (known.stopped) return known.cap >= cap;
  const Duration cpu = known.result.cpu;
  return known.result.borderline || cpu <= limit || cpu > scaled(limit, kBorderlineFactor);
}

}  // namespace

struct TestRunner::Attempt {
  const Executable& executable;
  const Test& test;
  const RunOptions& options;
  Duration cap;
};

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
  return add_files(hash, test.files).finish();
}

TestOutcome TestRunner::run(const Executable& executable, const Test& test,
                            const RunOptions& options) const {
  const Duration limit = time_limit(executable, options);
  const double factor =
      std::max(options.overtime, options.rerun_borderline ? kBorderlineFactor : 1);
  const Attempt attempt{executable, test, options, scaled(limit, factor)};

  const bool reuse = options.reuse_results && !options.keep_output && !options.keep_dialogue;
  const std::string key = reuse ? Hash().field(executable.key).field(key_of(test)).finish() : "";
  std::optional<TestOutcome> outcome =
      reuse ? recall_outcome(toolchain_.cache(), key) : std::nullopt;
  if (!outcome || !still_holds(*outcome, limit, attempt.cap)) {
    outcome = run_fairly(attempt, limit);
    if (reuse && outcome->result.verdict != Verdict::JE && !options.stop.stop_requested()) {
      remember_outcome(toolchain_.cache(), key, *outcome);
    }
  }
  apply_time_limit(*outcome, limit);
  outcome->result.name = test.name;
  return std::move(*outcome);
}

TestOutcome TestRunner::run_fairly(const Attempt& attempt, Duration limit) const {
  TestOutcome best = run_passes(attempt);
  auto is_borderline = [&] {
    return attempt.options.rerun_borderline && !best.stopped && best.result.cpu > limit &&
           best.result.cpu <= scaled(limit, kBorderlineFactor);
  };
  for (int runs = 1; runs < kBorderlineRuns && is_borderline(); ++runs) {
    TestOutcome again = run_passes(attempt);
    if (again.result.cpu < best.result.cpu && !again.stopped) best = std::move(again);
    best.result.borderline = true;
  }
  return best;
}

TestOutcome TestRunner::run_passes(const Attempt& attempt) const {
  TestOutcome outcome{.cap = attempt.cap};
  Pass pass{attempt.test, attempt.test.input.value()};
  for (int number = 1;; ++number) {
    Decision decision = problem_.interactor ? run_interactive(attempt, pass, outcome)
                                            : run_batch(attempt, pass, outcome);
    if (advance_to_next_pass(problem_, number, decision, pass)) continue;
    if (decision.verdict == Verdict::AC) outcome.result.error_output.clear();
    apply_decision(outcome, std::move(decision));
    return outcome;
  }
}

RunRequest TestRunner::request_for(const Attempt& attempt, const Blob& input) const {
  return solution_request(toolchain_, problem_, attempt.executable, attempt.test, input,
                          attempt.cap);
}

Decision TestRunner::run_batch(const Attempt& attempt, const Pass& pass,
                               TestOutcome& outcome) const {
  const RunRequest request = request_for(attempt, pass.input);
  const RunResult run = toolchain_.run(attempt.executable, request, attempt.options.stop);
  note_usage(outcome, run);
  const Blob* output = solution_output(problem_, run);
  if (attempt.options.keep_output) outcome.result.output = output != nullptr ? *output : Blob();
  if (!run.succeeded()) return rule_on_failure(outcome, run, request.limits);
  if (output == nullptr) return {Verdict::WA, "the program wrote no file " + problem_.output_file};
  Decision decision = jury_.check(pass, *output, attempt.options.stop);
  if (decision.verdict == Verdict::WA) {
    // A program may carry on without a thread that it could not start.
    check_room_for_threads(request.limits);
    add_excerpts(outcome.result, decision, pass.test.answer.value(), *output);
  }
  return decision;
}

Decision TestRunner::run_interactive(const Attempt& attempt, const Pass& pass,
                                     TestOutcome& outcome) const {
  RunRequest solution = request_for(attempt, {});
  RunRequest interactor = jury_.interactor_request(pass);
  auto interact = [&] {
    // The solution's deadline always comes first, so that a deadlock is its TLE and not a JE.
    interactor.limits.wall = 2 * solution.limits.wall + problem_.limits.validation_time;
    return toolchain_.sandbox().interact(solution, interactor, jury_.interactor_accepting_code(),
                                         attempt.options.stop, attempt.options.keep_dialogue);
  };
  InteractionResult runs = interact();
  // Time that the interactor took, or spent waiting for a core, is not the solution's.
  constexpr int kMostExtensions = 2;
  for (int i = 0; i < kMostExtensions && runs.solution.ending == Ending::WallLimit &&
                  runs.interactor.cpu + runs.interactor.starved > solution.limits.wall / 2;
       ++i) {
    solution.limits.wall *= 3;
    runs = interact();
  }
  if (runs.solution.ending == Ending::WallLimit &&
      runs.interactor.starved > solution.limits.wall / 2) {
    throw HostError("the machine is too busy: the interactor got almost no time to run");
  }
  recognise_memory_failure(attempt.executable, runs.solution);
  note_usage(outcome, runs.solution, runs.interactor.cpu + runs.interactor.starved);
  if (attempt.options.keep_output) outcome.result.output = Blob();
  std::string& dialogue = outcome.result.dialogue;
  dialogue += (dialogue.empty() ? "" : "---\n") + runs.dialogue;

  if (runs.interactor_ended_first || runs.solution.succeeded()) {
    Decision decision = jury_.rule_on_interaction(pass, runs.interactor, attempt.options.stop);
    const bool cut_short = runs.solution.ending == Ending::Cancelled;
    if (decision.verdict != Verdict::AC || runs.solution.succeeded() || cut_short) return decision;
  }
  Decision decision = rule_on_failure(outcome, runs.solution, solution.limits);
  if (runs.solution.ending == Ending::WallLimit) {
    decision.team_message = "The program was waiting. Does it flush its output after each query?";
    decision.message += ". " + decision.team_message;
  }
  return decision;
}

TestResult TestRunner::run_unchecked(const Executable& executable, const Test& test,
                                     const RunOptions& options) const {
  const Duration limit = time_limit(executable, options);
  const RunRequest request =
      request_for({executable, test, options, scaled(limit, options.overtime)}, test.input.value());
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
