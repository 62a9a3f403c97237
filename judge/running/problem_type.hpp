#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "judge/running/jury.hpp"
#include "judge/running/test_outcome.hpp"

namespace gavel {

/// A compiled solution, and how it is to be run.
struct Attempt {
  Toolchain& toolchain;
  const Problem& problem;
  const Jury& jury;
  const Executable& solution;
  Duration cap;  ///< The CPU time at which the solution is stopped.
  bool keep_output = false;
  bool keep_dialogue = false;
  bool try_other_comparisons = false;
  std::stop_token stop;
};

/// Asks the reference solution for the answer to a test that has only its input.
struct AnswerRequest {
  Toolchain& toolchain;
  const Problem& problem;
  const Test& test;
  const Executable& reference;
  Duration cpu;
  /// For a program of the jury that takes part.
  std::function<const Executable&(const Program&)> compile;
  RunLimits jury_limits;
};

/// The result of running the reference on one input.
struct ReferenceRun {
  std::optional<Blob> answer;  ///< Absent if it failed.
  std::string failure;
  bool timed_out = false;
  Duration cpu{};
};

/// How the programs of a problem are started and joined, and who gives the verdict. Each type is a
/// file in types/, and problem_type.cpp lists them. A type does not handle time limits, repeated
/// runs, further passes, caching or scoring, which are the same for all types.
struct ProblemType {
  bool (*fits)(const Problem&);
  /// Runs one pass. Adds what the solution used to the outcome, and returns the verdict.
  Decision (*run)(const Attempt&, const Pass&, TestOutcome&);
  /// Null if the tests need no answers.
  ReferenceRun (*make_answer)(const AnswerRequest&) = nullptr;
};

const ProblemType& type_of(const Problem& problem);

}  // namespace gavel
