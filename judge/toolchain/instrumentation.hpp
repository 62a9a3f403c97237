#pragma once

#include <string>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// Additions to a build whose runs give no verdict, such as sanitizers or coverage counters.
struct Instrumentation {
  /// Given to the compiler after the language's own flags, so they override those.
  std::vector<std::string> flags;
  /// Replaces the flags for a static, stripped C or C++ program, unless it is empty.
  std::vector<std::string> link_flags;
  /// Compiled and linked with the program's own sources, under the same flags.
  std::vector<NamedBlob> sources;

  bool empty() const { return flags.empty() && link_flags.empty() && sources.empty(); }
};

/// The toolchain with the instrumentation's flags. It has an identity of its own, so the cache
/// never confuses its builds or their results with the plain ones.
InstalledLanguage instrumented(InstalledLanguage installed, const Instrumentation& instrumentation);

}  // namespace gavel
