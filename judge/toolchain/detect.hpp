#pragma once

#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Stand-ins for what has no entry in languages.yaml: a ready executable, and a jury's program with
/// `build` and `run` scripts.
const Language& executable_language();
const Language& script_language();

/// By exact extension, and failing that in any letter case. Null if none.
const Language* language_by_extension(const std::vector<Language>& languages,
                                      const std::string& file_name);
/// Whether the file's extension is among these, in any letter case.
bool has_extension(const std::string& file_name, const std::vector<std::string>& extensions);

/// The work of `Toolchain::language_of`.
const Language& detect_language(const std::vector<Language>& languages, const Program& program,
                                Role role);

}  // namespace gavel
