#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/cache.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/base/embedded.hpp"
#include "judge/model/program.hpp"
#include "judge/sandbox/sandbox.hpp"
#include "judge/toolchain/build_settings.hpp"
#include "judge/toolchain/executable.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// No language fits the files, several do, or the toolchain is not installed. Never a CE.
class LanguageError : public UserError {
 public:
  enum class Cause { Unknown, Ambiguous, NotInstalled };
  LanguageError(Cause why, Diagnostic diagnostic) : UserError(std::move(diagnostic)), cause(why) {}

  Cause cause;
};

struct CompileLimits {
  Duration time = std::chrono::seconds(60);
  Bytes memory = 2048 * kMiB;
  Bytes size = 256 * kMiB;  ///< Of all that the compiler writes.
};

/// The headers of reference/, generators/ and checkers/, named as programs include them.
std::span<const EmbeddedFile> library_headers();

/// Turns programs into executables, and executables into sandbox runs. Safe to share between
/// threads.
class Toolchain {
 public:
  Toolchain(Sandbox& sandbox, Cache& cache, std::vector<Language> languages = load_languages());
  ~Toolchain();

  Sandbox& sandbox() const { return sandbox_; }
  Cache& cache() const { return cache_; }
  const std::vector<Language>& languages() const { return languages_; }

  /// The language that a file's extension stands for; null if none.
  const Language* language_of_file(const std::string& name) const;
  /// The language that the program names, or else that its files are in. A ready executable has
  /// the language "executable", which a contestant may not use. Throws LanguageError.
  const Language& language_of(const Program& program, Role role) const;
  /// Null if its toolchain is missing.
  std::shared_ptr<const InstalledLanguage> installed(const Language& language);
  /// Which language to install so that `language` works: the one that it `runs_on` if that is
  /// missing, and otherwise `language` itself.
  const Language& missing_for(const Language& language);
  /// The toolchain that the program needs. Throws LanguageError.
  std::shared_ptr<const InstalledLanguage> require(const Program& program, Role role);

  /// Compiles in the sandbox, or takes the result from the cache. Throws LanguageError, and
  /// HostError if the compiler fails for any program.
  Compilation compile(const Program& program, Role role, const CompileLimits& limits = {},
                      const BuildSettings& settings = {});
  /// For a program that the problem cannot do without: a compile error is a UserError.
  Executable compile_jury(const Program& program);
  /// Announces that many programs are about to be compiled, so that precompiled headers are built
  /// at once.
  void expect_many_compilations();

  /// A request that runs the executable, to which the caller adds input, arguments and files.
  RunRequest request(const Executable& executable, const RunLimits& limits) const;
  /// Runs it, and applies `recognise_memory_failure` and `low_memory_request`. Throws HostError if
  /// the language's runtime fails for any program.
  RunResult run(const Executable& executable, const RunRequest& request,
                const std::stop_token& stop = {}) const;

 private:
  struct State;

  Sandbox& sandbox_;
  Cache& cache_;
  std::vector<Language> languages_;
  std::unique_ptr<State> state_;
};

/// Makes a failure a `MemoryLimit` if the runtime says that its heap, which is sized from the
/// limit, was full, or if the program was too large to be loaded.
void recognise_memory_failure(const Executable& executable, RunResult& result);

/// For a run that exceeded its memory limit, perhaps only with garbage that was not yet collected.
/// Returns the same request with slower settings that need less memory. If that second run
/// succeeds, its result replaces the first.
std::optional<RunRequest> low_memory_request(const Executable& executable,
                                             const RunRequest& request, const RunResult& result);

}  // namespace gavel
