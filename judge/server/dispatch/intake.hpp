#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "judge/server/dispatch/ledger.hpp"
#include "judge/server/dispatch/ticket.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// The blob with this hash. Throws HostError if the ledger has none.
Blob stored_blob(Ledger& ledger, const std::string& hash);

/// How the id of a judging's job starts.
std::string judging_job_prefix(std::int64_t judging_id);

/// Makes tickets. Safe to share between threads.
class Intake {
 public:
  Intake(Ledger& ledger, const Toolchain& toolchain) : ledger_(ledger), toolchain_(toolchain) {}

  /// Its id is the same after a restart, so that a worker can still deliver its result.
  Ticket of_judging(OpenJudging judging);
  Ticket of_job(Job job, std::string owner);

 private:
  /// The languages of a problem's own programs.
  struct JuryLanguages {
    std::vector<std::string> judging;
    std::vector<std::string> searching;
  };
  JuryLanguages read_jury_languages(const std::string& version);
  std::vector<std::string> needs_of(const Job& job);

  Ledger& ledger_;
  const Toolchain& toolchain_;
  std::mutex mutex_;
  std::map<std::string, JuryLanguages> by_version_;
};

}  // namespace gavel
