// The solution reads the input and writes an output, which the checkers or the built-in comparison
// then judge.

#include <algorithm>

#include "judge/running/comparison.hpp"
#include "judge/running/excerpt.hpp"
#include "judge/running/problem_type.hpp"
#include "judge/running/solution.hpp"
#include "judge/sandbox/host_limits.hpp"

namespace gavel {
namespace {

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

Decision run_batch(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) {
  const Problem& problem = attempt.problem;
  const RunRequest request = solution_request(attempt.toolchain, problem, attempt.solution,
                                              pass.test, pass.input, attempt.cap);
  const RunResult run = attempt.toolchain.run(attempt.solution, request, attempt.stop);
  note_usage(outcome, run);
  const Blob* output = solution_output(problem, run);
  if (attempt.keep_output) outcome.result.output = output != nullptr ? *output : Blob();
  if (!run.succeeded()) return rule_on_failure(outcome, run, request.limits);
  if (output == nullptr) return {Verdict::WA, "the program wrote no file " + problem.output_file};
  Decision decision = attempt.jury.check(pass, *output, attempt.stop);
  if (const Comparison* comparison = attempt.jury.comparison();
      comparison != nullptr && attempt.try_other_comparisons) {
    outcome.result.accepted_by = comparison->others_that_accept(pass.test, *output);
  }
  if (decision.verdict == Verdict::WA) {
    // A program may carry on without a thread that it could not start.
    check_room_for_threads(request.limits);
    add_excerpts(outcome.result, decision, pass.test.answer.value(), *output);
  }
  return decision;
}

ReferenceRun reference_output(const AnswerRequest& asked) {
  const Problem& problem = asked.problem;
  RunRequest request = solution_request(asked.toolchain, problem, asked.reference, asked.test,
                                        asked.test.input.value(), asked.cpu);
  // An answer above the output limit is for `verify` to report, with its size.
  request.limits.output = request.limits.disk = asked.jury_limits.output;
  const RunResult run = asked.toolchain.run(asked.reference, request);
  const Blob* answer = solution_output(problem, run);
  if (run.succeeded() && answer != nullptr) return {.answer = *answer, .cpu = run.cpu};
  return {.failure = run.succeeded() ? "it wrote no " + problem.output_file
                                     : describe_failure(run, request.limits),
          .timed_out = run.ending == Ending::CpuLimit || run.ending == Ending::WallLimit,
          .cpu = run.cpu};
}

}  // namespace

extern const ProblemType kBatch = {
    .fits = [](const Problem&) { return true; }, .run = run_batch, .make_answer = reference_output};

}  // namespace gavel
