#pragma once

#include <string_view>
#include <vector>

#include "judge/running/sanitizers/finding.hpp"
#include "judge/running/sanitizers/source_map.hpp"
#include "judge/sandbox/sandbox.hpp"
#include "judge/toolchain/build_settings.hpp"

// Builds C and C++ programs with sanitizers, and reads what those report.
namespace gavel {

/// Which checks a C or C++ program is built with. Each level has AddressSanitizer and UBSan.
enum class Checks {
  /// Adds libstdc++'s assertions, which keep the complexity of its algorithms. For large inputs.
  Fast,
  /// Adds libstdc++'s debug mode, which knows sizes and dangling iterators but makes a binary
  /// search linear, and fills uninitialised variables with a pattern. For small inputs.
  Thorough,
  /// Like `Thorough`, but fills uninitialised variables with zeros.
  ThoroughWithZeros,
  /// Like `Fast`, and also reports leaks, and memory that is released in the wrong way.
  WithLeaks,
};

/// Goes by the extension, which covers each standard of a language, and entries that users add.
bool is_c_or_cpp(const Language& language);

/// `memory` is the problem's limit.
BuildSettings sanitizer_settings(Checks checks, Bytes memory);

/// Tells the hooks the request's limits, and raises the sandbox's beyond them.
void hand_limits_to_hooks(RunRequest& request);

/// From AddressSanitizer, UBSan, libstdc++'s checks and the hooks; in the order of occurrence, and
/// one for each source line. The program's own output to stderr may be mixed in.
std::vector<Finding> read_sanitizer_reports(std::string_view error_output,
                                            const SourceMap& sources);

}  // namespace gavel
