#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/server/dispatch/backlog.hpp"
#include "judge/server/dispatch/roster.hpp"

namespace gavel {

/// Every unfinished job, and the rules by which it moves between the stages of a `Ticket`. It calls
/// nobody, reads no clock and takes no lock.
///
/// A job is published only when a worker has a slot free for it, so the order is the backlog's and
/// not the queue's. The queue delivers again what a dead worker held. The board publishes again
/// what the queue has lost, which it can only tell from nobody claiming it.
class JobBoard {
 public:
  using Time = LeaseClock::time_point;

  JobBoard(Duration lease, int max_tries) : lease_(lease), max_tries_(max_tries) {}

  void add(Ticket ticket, Time now);
  /// Null if there is no such job.
  Ticket* find(const std::string& job_id);
  /// Takes the job off the board, if it is there.
  std::optional<Ticket> remove(const std::string& job_id);

  /// The next job for the pool, now counted as published; null if the pool is full or none fits.
  Ticket* publish_next(const WorkerPool& pool, Time now);
  /// Puts the job back into the backlog, or marks it exhausted.
  void requeue(Ticket& ticket);

  /// Whether the worker may start on it. A job granted anew has one more try.
  Claim::Answer claim(Ticket& ticket, const Roster::Member& worker, Time now);
  /// Extends the worker's lease; false if it has none. A worker that the server had forgotten, by
  /// restarting or through its silence, may keep a job that nobody else has started.
  bool renew(Ticket& ticket, const Roster::Member& worker, bool forgotten, Time now);
  /// Ends the leases that have run out, and requeues what was published in vain.
  void expire(const std::vector<WorkerPool>& pools, Time now);

  const std::map<std::string, Ticket>& tickets() const { return tickets_; }
  /// Whether the topic's workers run nothing, and have let a job go unclaimed since they last did.
  bool is_unread(const std::string& topic) const;
  /// Tries that ended without a result.
  std::uint64_t lost_tries() const { return lost_tries_; }
  /// Counts such a try.
  void note_lost_try(Ticket& ticket, std::string fault);

 private:
  void move_to(Ticket& ticket, Ticket::Stage stage);
  void lease_to(Ticket& ticket, const Roster::Member& worker, Time now);
  void end_lease(Ticket& ticket, Time now);

  Duration lease_;
  int max_tries_;
  std::map<std::string, Ticket> tickets_;
  Backlog backlog_;
  std::vector<Ticket*> under_way_;  ///< Published or running.
  std::set<std::string> unread_topics_;
  std::uint64_t last_serial_ = 0;
  std::uint64_t lost_tries_ = 0;
};

}  // namespace gavel
