// The teacher's test framework runs one test on the solution's code, and its runner gives the
// verdict.

#include "judge/base/text.hpp"
#include "judge/running/problem_type.hpp"
#include "judge/running/unit_tests/runner.hpp"

namespace gavel {
namespace {

constexpr Bytes kLongestAssertion = 2 * kKiB;

Decision run_one_unit_test(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) {
  using enum UnitTestRun::State;
  const UnitTestRun result = run_unit_test(attempt.toolchain, attempt.problem, attempt.solution,
                                           pass.test, attempt.cap, attempt.stop);
  note_usage(outcome, result.run);
  if (!result.run.succeeded()) return rule_on_failure(outcome, result.run, result.limits);
  if (result.state == Passed) return {Verdict::AC};
  if (result.state == Failed) return {Verdict::WA, shortened(result.details, kLongestAssertion)};
  // Only tests that the reference passes are run, so it was the solution that skipped this one.
  if (result.state == Skipped) return {Verdict::WA, "the program skipped the test"};
  return {Verdict::RTE, "the program exited before the test had ended"};
}

}  // namespace

extern const ProblemType kUnitTest = {
    .fits = [](const Problem& problem) { return problem.coursework.unit_tests.has_value(); },
    .run = run_one_unit_test};

}  // namespace gavel
