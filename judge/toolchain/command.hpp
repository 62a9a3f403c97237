#pragma once

#include <map>

#include "judge/sandbox/sandbox.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// The values of a command's placeholders, by name without the braces. A placeholder that is a
/// whole word may stand for any number of words. Inside a word, it stands for the first of them.
using Placeholders = std::map<std::string, std::vector<std::string>>;

/// A request to run one of a language's commands, with its mounts and environment. `{tool}`,
/// `{home}`, the folders and the memory sizes are known without being given.
RunRequest language_request(const InstalledLanguage& installed,
                            const std::vector<std::string>& command, Placeholders values,
                            const RunLimits& limits);

/// The request to run a program, with the language's `low_memory` options and variables added.
RunRequest with_low_memory_settings(const InstalledLanguage& installed, RunRequest request);

}  // namespace gavel
