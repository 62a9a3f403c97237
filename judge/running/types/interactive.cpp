// The solution talks to the interactor, which alone reads the input and gives the verdict. A
// testlib interactor may instead write a file, which a checker compares with the one that it wrote
// for the reference.

#include <utility>

#include "judge/running/problem_type.hpp"
#include "judge/running/solution.hpp"
#include "judge/sandbox/host_limits.hpp"
#include "judge/toolchain/toolchain_check.hpp"

namespace gavel {
namespace {

struct Interaction {
  RunResult interactor;
  RunResult solution;
  /// False if the solution failed first, which leaves the interactor nothing to judge.
  bool interactor_decides = false;
  std::string dialogue;
};

Interaction interact(Sandbox& sandbox, const RunRequest& solution, GroupRequest::Member interactor,
                     bool keep_dialogue = false, const std::stop_token& stop = {}) {
  GroupRun group = sandbox.run_group({.members = {std::move(interactor), {solution}},
                                      .pipes = {{1, 0}, {0, 1}},
                                      .keep_dialogue = keep_dialogue},
                                     stop);
  const bool interactor_decides = group.leaving_order[0] == 0 || group.runs[1].succeeded();
  return {std::move(group.runs[0]), std::move(group.runs[1]), interactor_decides,
          std::move(group.dialogue)};
}

/// Runs the pass again while the solution's failure may be none of its doing. `solution` is left as
/// the request of the last run.
Interaction interact_fairly(const Attempt& attempt, const Pass& pass, RunRequest& solution) {
  RunRequest interactor = attempt.jury.interactor_request(pass);
  const auto run = [&] {
    // The solution's deadline always comes first, so that a deadlock is its TLE and not a JE.
    interactor.limits.wall = 2 * solution.limits.wall + attempt.problem.limits.validation_time;
    return interact(attempt.toolchain.sandbox(), solution,
                    {interactor, attempt.jury.interactor_accepting_code()}, attempt.keep_dialogue,
                    attempt.stop);
  };
  Interaction runs = run();
  // Time that the interactor took, or spent waiting for a core, is not the solution's.
  constexpr int kMostExtensions = 2;
  for (int i = 0; i < kMostExtensions && runs.solution.ending == Ending::WallLimit &&
                  runs.interactor.cpu + runs.interactor.starved > solution.limits.wall / 2;
       ++i) {
    solution.limits.wall *= 3;
    runs = run();
  }
  if (runs.solution.ending == Ending::WallLimit &&
      runs.interactor.starved > solution.limits.wall / 2) {
    throw HostError("the machine is too busy: the interactor got almost no time to run");
  }
  recognise_memory_failure(attempt.solution, runs.solution);
  if (auto again = low_memory_request(attempt.solution, solution, runs.solution)) {
    solution = std::move(*again);
    if (Interaction second = run(); second.solution.succeeded()) runs = std::move(second);
  }
  // A group does not pass through `Toolchain::run`, which makes this check for a single program.
  ToolchainCheck check(attempt.toolchain);
  check.after_run(attempt.solution, runs.solution);
  check.after_run(attempt.jury.interactor_executable(), runs.interactor);
  return runs;
}

Decision run_interactive(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) {
  RunRequest solution = solution_request(attempt.toolchain, attempt.problem, attempt.solution,
                                         pass.test, {}, attempt.cap);
  const Interaction runs = interact_fairly(attempt, pass, solution);
  note_usage(outcome, runs.solution, runs.interactor.cpu + runs.interactor.starved);
  if (attempt.keep_output) outcome.result.output = Blob();
  std::string& dialogue = outcome.result.dialogue;
  dialogue += (dialogue.empty() ? "" : "---\n") + runs.dialogue;

  if (runs.interactor_decides) {
    Decision decision = attempt.jury.rule_on_interaction(pass, runs.interactor, attempt.stop);
    // A program may carry on without a thread that it could not start.
    if (decision.verdict == Verdict::WA) check_room_for_threads(solution.limits);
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

/// What the testlib interactor writes for the checker when it talks to the reference.
ReferenceRun interactor_output(const AnswerRequest& asked) {
  const std::string written = "interactor.out";
  const RunRequest reference =
      solution_request(asked.toolchain, asked.problem, asked.reference, asked.test, {}, asked.cpu);
  RunRequest interactor = asked.toolchain.request(
      asked.compile(asked.problem.interactor.value().program), asked.jury_limits);
  interactor.work_files.push_back({"test.in", asked.test.input.value()});
  interactor.argv.insert(interactor.argv.end(),
                         {kWorkFolder + "/test.in", kWorkFolder + '/' + written});
  interactor.collect = written;
  const Interaction runs = interact(asked.toolchain.sandbox(), reference, {interactor, 0});
  if (runs.interactor_decides && !runs.interactor.succeeded()) {
    return {.failure = "the interactor: " + describe_failure(runs.interactor, interactor.limits)};
  }
  if (!runs.solution.succeeded())
    return {.failure = describe_failure(runs.solution, reference.limits)};
  const Blob* answer = runs.interactor.file(written);
  return {.answer = answer != nullptr ? *answer : Blob(), .cpu = runs.solution.cpu};
}

}  // namespace

extern const ProblemType kInteractive = {
    .fits = [](const Problem& problem) { return problem.interactor.has_value(); },
    .run = run_interactive};

extern const ProblemType kInteractiveWithChecker = {
    .fits = [](const Problem& problem) { return problem.interactor && !problem.checkers.empty(); },
    .run = run_interactive,
    .make_answer = interactor_output};

}  // namespace gavel
