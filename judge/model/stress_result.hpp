#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/result.hpp"

namespace gavel {

/// The result of a search for a failing input.
struct StressResult {
  /// How many valid inputs were judged, up to and including the first that failed.
  std::uint64_t cases = 0;
  std::optional<Counterexample> counterexample;
  /// The test group whose rules the counterexample keeps; empty for the root.
  std::string group;
  /// What limited the search, one sentence each. Only the jury may see them.
  std::vector<std::string> notes;
  /// The compiler's log, if the submission does not compile and so nothing was tried.
  std::optional<std::string> compile_error;
  std::string saved_as;          ///< The file that the failing input was added as, if any.
  bool format_inferred = false;  ///< The inputs follow a format that was inferred from the tests.
  std::string failed_test;  ///< The problem's own test that the counterexample comes from, if any.
};

}  // namespace gavel
