#pragma once

#include <chrono>
#include <list>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>

#include "judge/toolchain/toolchain.hpp"
#include "judge/worker/job.hpp"

namespace gavel {

/// Does the jobs of the run API. Safe to share between threads.
class ApiRunner {
 public:
  explicit ApiRunner(Toolchain& toolchain);

  /// The verdict is CE, or that of the last run. Throws HostError.
  Outcome run(const Job& job, const std::stop_token& stop);

 private:
  /// Clients send a source once for each test. The cache on disk keeps no compile error, so the
  /// latest compilations are kept here for a short while.
  struct RecentBuild {
    std::string key;
    std::chrono::steady_clock::time_point expiry;
    std::mutex compiling;
    std::optional<Compilation> compilation;
  };

  std::shared_ptr<const RecentBuild> build(const Job& job);

  Toolchain& toolchain_;
  /// The `mounts` of all languages. A script is shown these, since it may start any compiler.
  std::set<fs::path> all_mounts_;
  std::mutex mutex_;
  std::list<std::shared_ptr<RecentBuild>> builds_;  ///< The newest comes first.
};

}  // namespace gavel
