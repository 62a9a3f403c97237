#pragma once

#include <atomic>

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
  Compiler(Sandbox& sandbox, Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  /// `with_library` puts Gavel's own headers on the include path.
  Build build(const InstalledLanguage& installed, const Sources& sources, bool with_library,
              const CompileLimits& limits);

  void expect_many() { expect_many_ = true; }

 private:
  struct Job;

  RunResult run(const Job& job, const std::vector<std::string>& link_flags,
                const fs::path* precompiled);
  std::shared_ptr<const fs::path> precompiled_header(const Job& job);
  std::optional<Build> recall(const std::string& key);
  void remember(const std::string& key, Build& build);

  Sandbox& sandbox_;
  Cache& cache_;
  std::atomic<bool> expect_many_ = false;
};

}  // namespace gavel
