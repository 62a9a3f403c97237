#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/server/dispatch/backlog.hpp"
#include "judge/server/dispatch/worker_registry.hpp"

namespace gavel {

/// Every unfinished job, and the rules by which a job moves between its stages. The board does no
/// I/O, reads no clock and takes no lock.
///
/// A job is published only when a worker has a slot free for it, so the order is the backlog's and
/// not the queue's. A job that nobody claims, or whose worker falls silent, is published again.
class JobBoard {
 public:
  using Time = LeaseClock::time_point;

  JobBoard(Duration lease, int max_tries) : lease_(lease), max_tries_(max_tries) {}

  void add(ScheduledJob job, Time now);
  /// Null if there is no such job.
  ScheduledJob* find(const std::string& job_id);
  /// Null unless the job is leased to this worker.
  ScheduledJob* held_by(const std::string& worker_id, const std::string& job_id);
  /// Takes the job off the board, if it is there.
  std::optional<ScheduledJob> remove(const std::string& job_id);

  /// The next job for the pool, now counted as published; null if the pool is full or none fits.
  ScheduledJob* publish_next(const WorkerPool& pool, Time now);
  /// Puts the job back into the backlog, or marks it exhausted.
  void requeue(ScheduledJob& job);

  /// Whether the worker may start on it. A job granted anew has one more try.
  Claim::Answer claim(ScheduledJob& job, const KnownWorker& worker, Time now);
  /// Undoes a claim that could not be stored, so that the worker can ask again.
  void unclaim(ScheduledJob& job, Time now);
  /// Extends the worker's lease; false if it has none. A worker that the server had forgotten, by
  /// restarting or through its silence, may keep a job that nobody else has started.
  bool renew(ScheduledJob& job, const KnownWorker& worker, bool forgotten, Time now);
  /// Ends the leases that have run out, and requeues what was published in vain.
  void expire(const std::vector<WorkerPool>& pools, Time now);

  const std::map<std::string, ScheduledJob>& jobs() const { return jobs_; }
  /// Whether the topic's workers run nothing, and have let a job go unclaimed since they last did.
  bool is_unread(const std::string& topic) const;
  /// Tries that ended without a result.
  std::uint64_t lost_tries() const { return lost_tries_; }
  /// Counts such a try, and requeues the job.
  void lose_try(ScheduledJob& job, std::string fault);

 private:
  void move_to(ScheduledJob& job, ScheduledJob::Stage stage);
  void lease_to(ScheduledJob& job, const KnownWorker& worker, Time now);

  Duration lease_;
  int max_tries_;
  std::map<std::string, ScheduledJob> jobs_;
  Backlog backlog_;
  std::vector<ScheduledJob*> under_way_;  ///< Published or running.
  std::set<std::string> unread_topics_;
  Time slot_reserved_until_;
  std::uint64_t last_serial_ = 0;
  std::uint64_t lost_tries_ = 0;
};

}  // namespace gavel
