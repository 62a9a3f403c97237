#pragma once

#include <optional>
#include <string>

#include "judge/model/problem.hpp"

namespace gavel {

/// An input that a search found worth keeping.
struct HardenedTest {
  std::string label;  ///< Starts the file's name: what the input is there to catch.
  std::string group;  ///< As `Test::group`.
  std::string input;
  /// Only for an answer that the problem's reference cannot make again.
  std::optional<std::string> answer;
};

/// Throws UserError unless the problem was read from a folder, which tests can be added to.
void require_problem_folder(const Problem& problem);

/// Writes the test under the problem's hardened/ and returns its path. If the same input is there
/// already, under whatever name, returns that file and writes nothing.
fs::path save_hardened(const Problem& problem, const HardenedTest& test);

}  // namespace gavel
