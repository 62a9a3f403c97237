#pragma once

#include <string_view>

#include "judge/search/deadline.hpp"
#include "judge/search/first_hit.hpp"
#include "judge/search/referee.hpp"
#include "judge/search/shrink_test.hpp"

namespace gavel {

/// How much there is to read in an input: its characters other than whitespace.
std::size_t reading_length(std::string_view input);
/// A search stops looking for a shorter counterexample at this `reading_length`.
inline constexpr std::size_t kShortEnough = 14;

/// The threads and the stop of a search with these options, ending at the deadline.
HitOptions hit_options(const Referee& referee, const StressOptions& options, Deadline deadline);

/// Whether both programs start in about a millisecond, so that a search can afford thousands of
/// runs. It goes by language and not by the clock, so that a search can be repeated.
bool runs_are_cheap(const Referee& referee, const Executable& submission);

/// Shrinks with `spec::shrink`, and runs the submission to see which inputs still fail. Its
/// arguments must outlive it.
class Shrinker {
 public:
  Shrinker(Referee& referee, const Executable& submission, const StressOptions& options,
           Deadline deadline);

  /// A failure with the same verdict on a valid input that is as small as can be found, under the
  /// group and the arguments of `pattern`. Without a spec, it is `failure` itself.
  Counterexample shrink(const Test& pattern, Counterexample failure) const;

  /// Like `shrink`, for a failure on one of the problem's tests, which the spec may refuse as it
  /// stands and the reference has not yet been tried on.
  ShrinkOutcome shrink_own_test(const Test& test, const Counterexample& failure) const;

 private:
  /// How one call of `descend` decides whether an input still fails.
  struct Method {
    Duration time_limit{};
    int tries = 1;
    std::size_t escape_runs = 0;
    bool asks_safeguards = false;
  };

  /// Shrinks once, until no step helps. Asking the safeguards is slow, so at first they see only
  /// the result. If they object to it, shrinking starts again and asks them at each step.
  Counterexample descend(const Test& pattern, Counterexample failure, Method method) const;
  Counterexample descend_once(const Test& pattern, Counterexample failure,
                              const Method& method) const;
  Counterexample shrink_hang(const Test& pattern, Counterexample failure) const;
  std::optional<Counterexample> fails(const Test& test, Verdict verdict, const Method& method,
                                      const std::stop_token& stop) const;
  /// Runs the failure again: how many of the runs repeat it, and how many there were.
  std::pair<int, int> repeat(const Test& pattern, const Counterexample& failure) const;

  Referee& referee_;
  const Executable& submission_;
  const StressOptions& options_;
  HitOptions hits_;
};

}  // namespace gavel
