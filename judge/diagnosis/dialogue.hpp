#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/grading/grader.hpp"

namespace gavel {

/// Runs an interactive test again, and gives its `TestResult::dialogue`. Empty if the problem is
/// not interactive, or if this run does not end in `verdict` as the first one did.
std::string record_dialogue(const Grader& grader, const Executable& submission, const Test& test,
                            Verdict verdict, RunOptions options = {});

/// The first pass of a dialogue, as the program's input and output.
struct DialogueSides {
  std::string read;
  std::string written;
};

/// Nothing if the dialogue is not complete.
std::optional<DialogueSides> sides_of(std::string_view dialogue);

}  // namespace gavel
