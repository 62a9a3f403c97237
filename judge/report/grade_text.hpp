#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/result.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// What `gavel grade` shows beside a result. All but `every_test` concern the first failed test.
struct GradeDetails {
  bool every_failure = false;               ///< Explains each failed test, and not only the first.
  bool every_test = false;                  ///< As for `format_tests`.
  std::vector<std::string> repeat_command;  ///< The words of a command that runs that test alone.
  std::optional<Counterexample> counterexample;
  std::string why_not_shrunk;  ///< A clause such as "the problem has no reference solution".
};

/// What `gavel grade` prints for one submission. It shows secret tests, and is safe to print on a
/// terminal.
std::string format_grade(const Result& result, const GradeDetails& details, const Style& style);

}  // namespace gavel
