#pragma once

#include "judge/grading/grader.hpp"
#include "judge/running/problem_type.hpp"

namespace gavel {

/// Runs one program on one test, through all its passes, and gets the verdict from the `Jury`.
class TestRunner {
 public:
  TestRunner(Toolchain& toolchain, const Problem& problem)
      : toolchain_(toolchain), problem_(problem), jury_(toolchain, problem) {}

  TestOutcome run(const Executable& executable, const Test& test, const RunOptions& options) const;
  TestResult run_unchecked(const Executable& executable, const Test& test,
                           const RunOptions& options) const;
  TestOutcome check_output(const Test& test, const Blob& output) const;

  /// The time limit for this program, with its language's factor applied.
  Duration time_limit(const Executable& executable, const RunOptions& options) const;
  /// Equal for tests on which any program has the same outcome under the same time limit.
  std::string key_of(const Test& test) const;

 private:
  /// Runs the test again if it ends just past the limit.
  TestOutcome run_with_borderline_reruns(const Attempt& attempt, const Test& test,
                                         Duration limit) const;
  TestOutcome run_passes(const Attempt& attempt, const Test& test) const;

  Toolchain& toolchain_;
  const Problem& problem_;
  Jury jury_;
};

}  // namespace gavel
