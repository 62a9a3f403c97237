#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/program.hpp"
#include "judge/model/result.hpp"

namespace gavel {

/// A stored judging that has no verdict yet.
struct OpenJudging {
  std::int64_t id = 0;
  std::int64_t submission_id = 0;
  std::string owner;     ///< Who takes turns with others: the same for all of one team's work.
  bool rejudge = false;  ///< Waits for live submissions.
  std::string problem_version;
  Program program;  ///< With its `language` set.
  int tries = 0;    ///< How often `Ledger::begin` was called for it.
};

/// The record of judgings, as dispatching sees it. An open judging is the durable job: whatever is
/// queued can be rebuilt from here. Called from many threads, with no lock of the dispatcher's
/// held.
class Ledger {
 public:
  virtual ~Ledger() = default;

  /// Those with an id above `after`, by rising id. Ids are never used twice, and a judging is never
  /// stored after one with a higher id.
  virtual std::vector<OpenJudging> open_judgings(std::int64_t after) = 0;
  /// A worker starts on it, perhaps not the first: counts a try. False if it is no longer open.
  virtual bool begin(std::int64_t id, const std::string& worker) = 0;
  /// Its tests so far in this try, with names, verdicts, times and memory only. Not worth storing.
  /// A late call, after `finish`, must change nothing.
  virtual void progress(std::int64_t id, const std::vector<TestResult>& tests) = 0;
  /// Stores the result if the judging is still open, and says whether it did. For JE, which comes
  /// only when the tries are used up, `result.message` tells the organiser why.
  virtual bool finish(std::int64_t id, const Result& result, const std::string& worker) = 0;

  /// A source, a manifest, or a file that a manifest names.
  virtual std::optional<Blob> find_blob(const std::string& hash) = 0;
};

}  // namespace gavel
