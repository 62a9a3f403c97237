#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "judge/grading/grader.hpp"

namespace gavel {

/// A submission that fails on a counterexample.
struct FailingSubmission {
  const Grader& grader;
  const Program& source;
  const Executable& executable;
  Duration time_limit{};  ///< Without the language's factor.
  /// Measures how its time grows, as `describe_growth` does. May be empty.
  std::function<std::string()> describe_growth;
  std::stop_token stop;
};

/// Sets the counterexample's `diagnosis` and, for an interactive problem, its `dialogue`. It never
/// changes the verdict. `pattern` gives the arguments and files that go with the input. The
/// diagnosis quotes only the submission and what that printed, never a checker or the problem's
/// own files.
void diagnose(const FailingSubmission& submission, const Test& pattern, Counterexample& example);

}  // namespace gavel
