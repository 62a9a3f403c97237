#pragma once

#include <string>
#include <vector>

#include "judge/toolchain/language.hpp"

namespace gavel {

/// The paths on this machine that a shell pattern matches.
std::vector<fs::path> matching_paths(const std::string& pattern);

/// The paths that the language's `mounts` match. Without a `home`, those below `{home}` are left
/// out.
std::vector<fs::path> mounts_of(const Language& language, const std::string& home = "{home}");

}  // namespace gavel
