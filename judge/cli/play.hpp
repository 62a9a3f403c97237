#pragma once

#include <string>
#include <vector>

#include "judge/cli/command.hpp"
#include "judge/grading/grader.hpp"

// `gavel grade --play`.
namespace gavel {

/// Throws UserError unless the problem is interactive.
void require_interactor(const Problem& problem);

/// Joins the interactor to stdin and stdout on the first of the named tests, and prints the
/// verdict.
ExitCode play_in_terminal(const PreparedGrader& grader, const std::vector<std::string>& test_names);

}  // namespace gavel
