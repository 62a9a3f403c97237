#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/running/sanitizers/finding.hpp"
#include "judge/running/sanitizers/source_map.hpp"

// Reads findings out of what compilers and runtimes print. A program's own output to
// stderr may be mixed in.
namespace gavel {

/// The exception, panic or runtime error that ended a program in any other language.
std::optional<Finding> read_traceback(std::string_view error_output, const SourceMap& sources);

/// Those of GCC's warnings that point at a likely bug, and not at a matter of style.
std::vector<Finding> read_warnings(std::string_view compile_log, const SourceMap& sources);

}  // namespace gavel
