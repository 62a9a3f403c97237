// A manager talks to one or more copies of the solution, each in a sandbox of its own, and prints
// the verdict as a checker of CMS does. If there is a checker, that reads what the manager printed.

#include <algorithm>

#include "judge/running/problem_type.hpp"
#include "judge/running/solution.hpp"
#include "judge/sandbox/host_limits.hpp"
#include "judge/toolchain/toolchain_check.hpp"

namespace gavel {
namespace {

static_assert(2 * Communication::kMostCopies <= kMostFurtherPipes);

/// The manager is member 0 of the group, and the copies follow.
GroupRequest join_to_manager(const Problem& problem, RunRequest manager, const Blob& input,
                             const RunRequest& solution) {
  const Communication& rules = problem.communication.value();
  manager.input = input;
  manager.work_files.push_back({"input.txt", input});
  manager.needs_proc = true;
  // The copies' deadline always comes first, so that a deadlock is their TLE and not a JE.
  manager.limits.wall = 2 * solution.limits.wall + problem.limits.validation_time;
  for (int pipe = 0; pipe < 2 * rules.copies; ++pipe) manager.argv.push_back(pipe_path(pipe));

  GroupRequest group{.members = {{std::move(manager), 0, true}}};
  for (int index = 0; index < rules.copies; ++index) {
    RunRequest copy = solution;
    if (rules.named_pipes) {
      copy.argv.insert(copy.argv.end(), {pipe_path(1), pipe_path(0)});
      copy.needs_proc = true;
    }
    if (rules.copies > 1) copy.argv.push_back(std::to_string(index));
    const std::size_t member = group.members.size();
    group.members.push_back({.request = std::move(copy), .opens_pipes = rules.named_pipes});
    group.pipes.insert(group.pipes.end(), {{member, 0}, {0, member}});
  }
  return group;
}

/// The first copy that failed by itself. It decides the verdict, whatever the manager says.
std::optional<std::size_t> failed_copy(const GroupRun& group) {
  for (const std::size_t member : group.leaving_order) {
    const RunResult& run = group.runs[member];
    if (member > 0 && !run.succeeded() && run.ending != Ending::Cancelled) return member;
  }
  return std::nullopt;
}

/// The time in which the copies may have waited through no fault of theirs.
Duration excused_time(const GroupRun& group) {
  Duration time = group.runs[0].cpu;
  for (const RunResult& run : group.runs) time += run.starved;
  return time;
}

/// Runs the group again while a copy's failure may be none of its doing. `solution` is left as the
/// request of the last run.
GroupRun communicate_fairly(const Attempt& attempt, const Pass& pass, RunRequest& solution) {
  const Executable& manager = attempt.jury.interactor_executable();
  const RunRequest request = attempt.toolchain.request(manager, jury_limits(attempt.problem));
  const auto run = [&] {
    return attempt.toolchain.sandbox().run_group(
        join_to_manager(attempt.problem, request, pass.input, solution), attempt.stop);
  };
  GroupRun group = run();
  const auto waited_for = [&](Duration time) {
    const auto copy = failed_copy(group);
    return copy && group.runs[*copy].ending == Ending::WallLimit &&
           time - group.runs[*copy].starved > solution.limits.wall / 4;
  };
  constexpr int kMostExtensions = 3;
  for (int i = 0; i < kMostExtensions && waited_for(excused_time(group)); ++i) {
    solution.limits.wall *= 3;
    group = run();
  }
  if (waited_for(excused_time(group) - group.runs[0].cpu)) {
    throw HostError("the machine is too busy: the manager or a copy got almost no time to run");
  }
  if (const auto copy = failed_copy(group)) {
    recognise_memory_failure(attempt.solution, group.runs[*copy]);
    if (auto again = low_memory_request(attempt.solution, solution, group.runs[*copy])) {
      solution = std::move(*again);
      if (GroupRun second = run(); !failed_copy(second)) group = std::move(second);
    }
  }
  ToolchainCheck check(attempt.toolchain);
  check.after_run(attempt.solution, group.runs[failed_copy(group).value_or(1)]);
  check.after_run(manager, group.runs[0]);
  return group;
}

Decision run_communication(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) {
  RunRequest solution = solution_request(attempt.toolchain, attempt.problem, attempt.solution,
                                         pass.test, {}, attempt.cap);
  const GroupRun group = communicate_fairly(attempt, pass, solution);
  Duration together{};
  for (const RunResult& copy : std::span(group.runs).subspan(1)) {
    note_usage(outcome, copy, excused_time(group) - copy.starved);
    together += copy.cpu;
  }
  outcome.result.cpu = together;
  if (attempt.keep_output) outcome.result.output = Blob();

  const auto copy = failed_copy(group);
  if (!copy) {
    Decision decision = attempt.jury.rule_on_interaction(pass, group.runs[0], attempt.stop);
    if (decision.verdict == Verdict::WA) check_room_for_threads(solution.limits);
    return decision;
  }
  const RunResult& failed = group.runs[*copy];
  note_usage(outcome, failed, excused_time(group) - failed.starved);
  Decision decision = rule_on_failure(outcome, failed, solution.limits);
  if (group.runs.size() > 2) {
    decision.message = "copy " + std::to_string(*copy - 1) + ": " + decision.message;
  }
  if (failed.ending == Ending::WallLimit) {
    decision.team_message = "The program was waiting. Does it flush its output after each message?";
  }
  return decision;
}

/// What the manager prints for the checker when it talks to the reference.
ReferenceRun manager_output(const AnswerRequest& asked) {
  const RunRequest reference =
      solution_request(asked.toolchain, asked.problem, asked.reference, asked.test, {}, asked.cpu);
  const RunRequest manager = asked.toolchain.request(
      asked.compile(asked.problem.interactor.value().program), asked.jury_limits);
  const GroupRun group = asked.toolchain.sandbox().run_group(
      join_to_manager(asked.problem, manager, asked.test.input.value(), reference));
  if (const auto copy = failed_copy(group)) {
    return {.failure = describe_failure(group.runs[*copy], reference.limits)};
  }
  if (group.runs[0].succeeded()) return {.answer = group.runs[0].output, .cpu = group.runs[1].cpu};
  return {.failure = "the manager: " + describe_failure(group.runs[0], manager.limits)};
}

}  // namespace

extern const ProblemType kCommunication = {
    .fits = [](const Problem& problem) { return problem.communication.has_value(); },
    .run = run_communication};

extern const ProblemType kCommunicationWithChecker = {
    .fits =
        [](const Problem& problem) { return problem.communication && !problem.checkers.empty(); },
    .run = run_communication,
    .make_answer = manager_output};

}  // namespace gavel
