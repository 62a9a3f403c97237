#include "judge/search/shrink_test.hpp"

#include "judge/search/explain.hpp"
#include "judge/search/shrinker.hpp"

namespace gavel {

ShrinkOutcome try_to_shrink_test(const Grader& grader, const Executable& submission,
                                 const Test& test, const StressOptions& options) {
  if (!grader.problem().reference) {
    return {.obstacle = "the problem has no reference solution; give one with --reference FILE"};
  }
  Referee referee(grader);
  Assessment assessment = referee.judge(submission, test, options.stop);
  if (options.stop.stop_requested()) return {.obstacle = "the search was stopped"};
  if (assessment.unusable) return {.obstacle = assessment.unusable->why};
  if (!assessment.failure) return {.obstacle = "the submission passed the test on a second run"};
  if (is_overrun(assessment.failure->verdict) && !options.overruns) {
    return {.obstacle = "only a wrong answer or a crash is shrunk, and this is " +
                        std::string(code_of(assessment.failure->verdict))};
  }
  ShrinkOutcome outcome = Shrinker(referee, submission, options, Deadline(options.budget))
                              .shrink_own_test(test, *assessment.failure);
  if (outcome.counterexample) {
    outcome.counterexample->format_inferred = options.safeguards != nullptr;
    explain_failure(referee, submission, test, options, *outcome.counterexample);
  }
  return outcome;
}

}  // namespace gavel
