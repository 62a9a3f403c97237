#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "judge/grading/grader.hpp"
#include "judge/running/sanitizers/sanitizers.hpp"

namespace gavel {

/// What one run with checks showed.
struct CheckedRun {
  /// It ended with exit code 0. If it did not and there is no finding, nothing is known: the checks
  /// alone may have taken it past a limit.
  bool ended_well = false;
  std::vector<Finding> findings;  ///< In the order of occurrence.
  Blob output;

  bool clean() const { return ended_well && findings.empty(); }
  /// The first finding of undefined behaviour; null if there is none.
  const Finding* undefined_behaviour() const;
};

/// A solution that is built to report its own errors: C and C++ with sanitizers, Rust and Pascal
/// with overflow and range checks, and any other language as usual, for its traceback. It runs in
/// the sandbox like any submission, and never gives a verdict. Safe to share between threads. The
/// grader must outlive it.
class CheckedProgram {
 public:
  /// Compiles, or takes the build from the cache. Throws LanguageError.
  CheckedProgram(const Grader& grader, const Program& program, Role role,
                 Checks checks = Checks::Fast);

  /// False if it does not compile with checks. Its runs then find nothing and do not end well.
  bool built() const { return executable_.has_value(); }
  /// Whether it is in C or C++, the languages in which undefined behaviour is looked for.
  bool has_sanitizers() const { return has_sanitizers_; }
  const std::vector<Finding>& warnings() const { return warnings_; }
  const SourceMap& sources() const { return sources_; }

  /// Runs on `test.input`, with the test's arguments and files, for at most `cpu`. No checker or
  /// interactor takes part. Checks make a program several times slower.
  CheckedRun run(const Test& test, Duration cpu = std::chrono::seconds(10),
                 const std::stop_token& stop = {}) const;

 private:
  const Grader& grader_;
  SourceMap sources_;
  bool has_sanitizers_ = false;
  std::optional<Executable> executable_;
  std::vector<Finding> warnings_;
};

}  // namespace gavel
