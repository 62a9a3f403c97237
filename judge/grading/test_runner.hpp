#pragma once

#include "judge/grading/checking.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {

/// A test's result before it is scored, which depends on the test's group.
struct TestOutcome {
  TestResult result;
  Award award;
  /// The CPU time at which the program would have been stopped, and whether it was.
  Duration cap{};
  bool stopped = false;
  /// The wall time of a run that was not stopped, less the waits that were none of its doing.
  Duration own_wall{};
};

/// Runs one program on one test, through all its passes, and has the jury rule.
class TestRunner {
 public:
  TestRunner(Toolchain& toolchain, const Problem& problem)
      : toolchain_(toolchain), problem_(problem), jury_(toolchain, problem) {}

  TestOutcome run(const Executable& executable, const Test& test, const RunOptions& options) const;
  TestResult run_unchecked(const Executable& executable, const Test& test,
                           const RunOptions& options) const;
  TestOutcome check_output(const Test& test, const Blob& output) const;

  /// With the language's factor.
  Duration time_limit(const Executable& executable, const RunOptions& options) const;
  /// Equal for tests on which any program has the same outcome under the same time limit.
  std::string key_of(const Test& test) const;

 private:
  struct Attempt;

  TestOutcome run_fairly(const Attempt& attempt, Duration limit) const;
  TestOutcome run_passes(const Attempt& attempt) const;
  Decision run_batch(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) const;
  Decision run_interactive(const Attempt& attempt, const Pass& pass, TestOutcome& outcome) const;
  RunRequest request_for(const Attempt& attempt, const Blob& input) const;

  Toolchain& toolchain_;
  const Problem& problem_;
  Jury jury_;
};

}  // namespace gavel
