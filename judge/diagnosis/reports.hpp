#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/diagnosis/finding.hpp"
#include "judge/diagnosis/source_map.hpp"

// Reads findings out of what compilers, sanitizers and runtimes print. A program's own output to
// stderr may be mixed in.
namespace gavel {

/// From AddressSanitizer, UBSan, libstdc++'s checks and the hooks; in the order of occurrence, and
/// one for each source line.
std::vector<Finding> read_sanitizer_reports(std::string_view error_output,
                                            const SourceMap& sources);

/// The exception, panic or runtime error that ended a program in any other language.
std::optional<Finding> read_traceback(std::string_view error_output, const SourceMap& sources);

/// Those of GCC's warnings that point at a likely bug, and not at a matter of style.
std::vector<Finding> read_warnings(std::string_view compile_log, const SourceMap& sources);

}  // namespace gavel
