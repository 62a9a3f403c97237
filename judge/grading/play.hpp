#pragma once

#include <functional>
#include <string_view>

#include "judge/grading/prepare.hpp"
#include "judge/model/result.hpp"

namespace gavel {

/// A person who takes the solution's part in an interactive problem.
struct Player {
  int input = 0;  ///< The descriptor from which their lines are read.
  /// Shows them what the interactor says, which may be any bytes.
  std::function<void(std::string_view)> show;
  /// Tells them that the interactor starts anew, for a further pass.
  std::function<void(int number)> announce_pass;
};

/// Lets the player play one test against the interactor, which runs in the sandbox and waits for
/// up to an hour. The problem must be interactive.
TestResult play(Engine& engine, const PreparedProblem& prepared, const Test& test,
                const Player& player);

}  // namespace gavel
