#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// Compiles and runs the language's `hello`, and says what went wrong; empty if nothing did.
/// With `compile_anew`, the cache does not stand in for the compiler.
std::string try_hello(Toolchain& toolchain, const Language& language, bool compile_anew);

/// What to do about a toolchain that fails `try_hello`.
std::string broken_toolchain_remedy(const InstalledLanguage& installed);

/// Tells a broken toolchain from a broken program: after a failure that either could explain, it
/// tries `hello`, and throws HostError if that fails too. A pass is remembered for a minute.
class ToolchainCheck {
 public:
  explicit ToolchainCheck(Toolchain& toolchain) : toolchain_(toolchain) {}

  /// `units` are the names of the sources that the compiler was given.
  void after_compile_error(const InstalledLanguage& installed,
                           const std::vector<std::string>& units, const std::string& log);
  void after_run(const Executable& executable, const RunResult& run);

 private:
  struct Trust {
    std::mutex mutex;
    std::chrono::steady_clock::time_point until;
  };

  void check(const InstalledLanguage& installed, bool compile_anew);

  Toolchain& toolchain_;
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, Trust> trust_;  ///< By language and `compile_anew`.
};

}  // namespace gavel
