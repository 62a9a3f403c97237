#include "judge/search/shrink_test.hpp"

#include "judge/search/shrinker.hpp"

namespace gavel {

std::optional<Counterexample> shrink_test(const Grader& grader, const Executable& submission,
                                          const Test& test, const StressOptions& options) {
  if (!grader.problem().input_spec || !grader.problem().reference) return std::nullopt;
  Referee referee(grader);
  std::optional<Counterexample> failure = referee.judge(submission, test, options.stop).failure;
  if (!failure || options.stop.stop_requested()) return std::nullopt;
  if (is_overrun(failure->verdict) && !options.overruns) return std::nullopt;
  return Shrinker(referee, submission, options, Deadline(options.budget))
      .shrink(test, std::move(*failure));
}

}  // namespace gavel
