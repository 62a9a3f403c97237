#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/worker/job.hpp"

namespace gavel {

struct WorkerStatus {
  WorkerProfile profile;
  bool local = false;    ///< In the server's own process.
  bool leaving = false;  ///< Finishes its jobs and takes no more.
  int running = 0;
  std::uint64_t finished = 0;
  Duration silent_for{};
  /// Its calibration over the median of the other workers'; 1 if unknown.
  double slowness = 1;
  bool slow = false;  ///< So much slower that verdicts may depend on who judges.
};

struct JobStatus {
  JobKind kind = JobKind::Judging;
  std::int64_t judging_id = 0;  ///< Both 0 unless it is a judging.
  std::int64_t submission_id = 0;
  bool rejudge = false;
  std::string owner;
  std::string language;
  std::string worker;  ///< The name of the worker that runs it; empty while it waits.
  int tries = 0;
  Duration age{};
};

inline constexpr std::size_t kListedJobLimit = 200;

/// What the organiser is shown of the queue.
struct DispatchStatus {
  bool uses_nats = false;
  std::size_t waiting_live = 0;
  std::size_t waiting_trials = 0;
  std::size_t waiting_rejudges = 0;
  std::size_t waiting_searches = 0;
  std::size_t running = 0;
  std::vector<JobStatus> jobs;  ///< Running ones first; at most `kListedJobLimit`.
  std::vector<WorkerStatus> workers;
  /// Whole sentences: a slow worker, a language that no worker has, NATS out of reach, a judging
  /// that was given up.
  std::vector<std::string> warnings;
};

struct Desk;

/// These take the desk's lock.
DispatchStatus status_of(Desk& desk);
std::string metrics_of(Desk& desk);

}  // namespace gavel
