#pragma once

#include "judge/running/jury.hpp"

namespace gavel {

/// A test's result before it is scored, which depends on the test's group.
struct TestOutcome {
  TestResult result;
  Award award;
  /// The CPU time at which the program would have been stopped.
  Duration cap{};
  /// The wall time of a run that was not stopped, without the waits that the program did not cause.
  Duration own_wall{};
};

/// Records the time and memory of one run of the solution. Of several runs, the outcome keeps the
/// most time and the most memory. `excused` is wall time in which the solution waited for the jury.
void note_usage(TestOutcome& outcome, const RunResult& run, Duration excused = {});

Verdict verdict_of_failure(Ending ending);
/// The verdict on a solution that did not end well.
Decision rule_on_failure(TestOutcome& outcome, const RunResult& run, const RunLimits& limits);

}  // namespace gavel
