#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/model/coursework.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// How a build differs from the language's usual one: by a course's flags, a test framework,
/// sanitizers or coverage counters.
struct BuildSettings {
  /// Given to the compiler after the language's own flags, so they override those.
  std::vector<std::string> flags;
  /// Replaces the flags for a static, stripped C or C++ program, unless it is empty.
  std::vector<std::string> link_flags;
  /// Compiled and linked with the program's own sources, under the same flags.
  std::vector<NamedBlob> sources;
  /// A Java program is compiled against these jars, and they come before its classes when it runs.
  std::vector<fs::path> jars;
  /// The program's Makefile calls the compiler. The flags and sources above are added to its calls.
  std::optional<MakeRule> make;

  bool empty() const {
    return flags.empty() && link_flags.empty() && sources.empty() && jars.empty() && !make;
  }
};

/// The toolchain with these settings. It has an identity of its own, so the cache never confuses
/// its builds or their results with the plain ones.
InstalledLanguage with_settings(InstalledLanguage installed, const BuildSettings& settings);

struct Sources;

/// Adds the files that these settings bring.
void add_sources(Sources& sources, const BuildSettings& settings);

}  // namespace gavel
