#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "judge/server/dispatch/judging_store.hpp"
#include "judge/toolchain/toolchain.hpp"
#include "judge/worker/job.hpp"

namespace gavel {

/// The blob with this hash. Throws HostError if it is missing or damaged.
Blob stored_blob(JudgingStore& store, const std::string& hash);

/// Knows which languages and stored files a job needs. Safe to share between threads.
class JobNeeds {
 public:
  JobNeeds(JudgingStore& store, const Toolchain& toolchain)
      : store_(store), toolchain_(toolchain) {}

  /// The ids of the languages that the job's worker must have, sorted.
  std::vector<std::string> languages(const Job& job);
  /// Names a stored file of the job's that is missing or damaged; empty if there is none.
  std::string damage(const Job& job);

 private:
  struct ProblemNeeds {
    std::set<std::string> to_judge;  ///< The languages of the problem's own programs.
    std::set<std::string> to_search;
    std::set<std::string> hashes;
  };
  /// Throws HostError.
  const ProblemNeeds& of_problem(const std::string& version);

  JudgingStore& store_;
  const Toolchain& toolchain_;
  std::mutex mutex_;
  std::map<std::string, ProblemNeeds> by_version_;
};

}  // namespace gavel
