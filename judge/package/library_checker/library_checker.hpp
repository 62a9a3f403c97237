#pragma once

#include "judge/package/reading.hpp"

// The problems of Library Checker. Each is a folder of its repository, with an info.toml.
namespace gavel {

bool is_library_checker_problem(const PackageFiles& files);
/// Throws UserError.
Problem read_library_checker_problem(const PackageFiles& files);

/// The text of task.md in one language, "en" or "ja", as plain Markdown without the samples.
std::string library_checker_statement(const std::string& source, const std::string& language,
                                      const std::map<std::string, std::string>& parameters);

}  // namespace gavel
