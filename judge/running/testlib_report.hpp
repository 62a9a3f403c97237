#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel {

/// What a testlib checker or interactor says as it ends.
struct TestlibReport {
  enum class Kind { Accepted, Rejected, Percent, Points };
  Kind kind = Kind::Accepted;
  double number = 0;  ///< Of `_pc(n)` or `quitp(x)`.
};

/// Reads the exit code and the end of stderr, where testlib prints its verdict after whatever the
/// program logged. Both are needed: `_pc(n)` exits with n, as other verdicts do. Absent if the
/// program failed.
std::optional<TestlibReport> read_testlib_report(int exit_code, std::string_view error_output);

}  // namespace gavel
