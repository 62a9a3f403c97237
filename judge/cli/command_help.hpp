#pragma once

#include <string>
#include <vector>

namespace gavel {

struct ArgumentHelp {
  std::vector<std::string> flags;  ///< "-j", "--jobs"; none for an argument known by its position.
  std::string value;               ///< "N", "PROBLEM"; empty for a flag that takes none.
  std::string help;
  bool required = false;
  bool repeats = false;  ///< Of a positional argument: it takes all the remaining words.
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<ArgumentHelp> positionals;
  std::vector<ArgumentHelp> options;
};

inline constexpr const char* kProgramSummary =
    "Grades programs, makes test data and hosts practice contests.";

/// What the commands declare, in the order of the help. The manual and the shells' completions are
/// made from this, so that they cannot differ from the program.
std::vector<CommandHelp> describe_commands();

}  // namespace gavel
