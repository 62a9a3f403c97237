#pragma once

#include <map>
#include <mutex>

#include "judge/toolchain/precompiled_headers.hpp"
#include "judge/toolchain/sources.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// What one run of a compiler gave.
struct Build {
  bool succeeded = false;
  std::string log;
  std::vector<NamedBlob> files;
};

/// Runs compilers in the sandbox, and keeps what they make in the cache.
class Compiler {
 public:
  Compiler(Sandbox& sandbox, Cache& cache) : sandbox_(sandbox), cache_(cache), headers_(cache) {}

  /// `with_library` puts Gavel's own headers on the include path.
  Build build(const InstalledLanguage& installed, const Sources& sources, bool with_library,
              const CompileLimits& limits);

  /// What the language's `run_cache` command makes. Empty if it has none, or if that fails.
  std::vector<NamedBlob> run_cache(const InstalledLanguage& installed);

  void expect_many() { headers_.expect_many(); }

 private:
  struct Job;

  RunResult run(const Job& job, const std::vector<std::string>& link_flags,
                const PrecompiledHeader* precompiled);
  std::optional<PrecompiledHeader> precompiled_header(const Job& job);
  /// What compiling the language's `warm_up` program leaves in `folder`. Empty if that fails.
  std::vector<NamedBlob> warm_up(const InstalledLanguage& installed, const std::string& folder);
  std::optional<Build> recall(const std::string& key);
  void remember(const std::string& key, Build& build);

  Sandbox& sandbox_;
  Cache& cache_;
  PrecompiledHeaders headers_;
  std::mutex mutex_;
  /// The results of `warm_up`, by key. Reading them from the cache again would hash every file.
  std::map<std::string, std::vector<NamedBlob>> warm_ups_;
};

}  // namespace gavel
