#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/diagnostics.hpp"
#include "judge/model/result.hpp"

namespace gavel {

enum class CheckStatus { Passed, Warning, Failed, Skipped };

/// "passed", "warning", "failed", "skipped".
std::string_view name_of(CheckStatus status);

/// One of the checks of `gavel verify`, and its result.
struct VerificationCheck {
  std::string name;
  std::string summary;  ///< What was looked at, or why nothing was.
  std::vector<Diagnostic> findings;
  bool skipped = false;

  CheckStatus status() const;
};

/// An example submission on the problem's tests.
struct ExampleRun {
  std::string name;
  /// Absent if it was skipped. It holds every test that was run, also after the first failure.
  std::optional<Result> result;
  std::string why_skipped;
  /// The multiple of the time limit at which its runs were stopped.
  double overtime = 1;
  /// It was too slow in its plain language, and `result` is that of a variant, such as PyPy.
  bool needs_variant = false;
  /// How it breaks its rules, one sentence each.
  std::vector<std::string> breaches;

  CheckStatus status() const;
};

/// Whether a problem is ready for a contest.
struct Verification {
  std::string problem;
  std::vector<std::string> tests;  ///< Their names, in judging order.
  std::optional<Duration> time_limit;
  bool time_limit_inferred = false;
  std::optional<Duration> suggested_time_limit;
  std::vector<VerificationCheck> checks;
  std::vector<ExampleRun> examples;

  /// No check failed.
  bool ready() const;
};

}  // namespace gavel
