#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "judge/server/dispatch/job_board.hpp"

namespace gavel {

/// What the dispatcher's threads share. `mutex` guards the rest.
struct Desk {
  Desk(Duration lease, int max_tries) : board(lease, max_tries) {}

  /// Tells the publishers that a job or a slot may have become free.
  void announce() {
    ++changes;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable_any changed;
  std::uint64_t changes = 0;

  JobBoard board;
  Roster roster;

  std::string queue_fault;          ///< Why publishing fails; empty while it works.
  std::deque<std::string> notices;  ///< The latest faults, for the organiser.
  std::map<JobKind, std::uint64_t> finished;
  std::uint64_t judge_errors = 0;  ///< Judgings that were recorded as JE.
  Duration live_latency{};         ///< From arrival to verdict, summed over `live_judgings`.
  std::uint64_t live_judgings = 0;
};

}  // namespace gavel
