#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/queue/queue.hpp"
#include "judge/server/dispatch/judging_store.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {

/// A job, and where it stands. Only the scheduler's memory holds these.
struct ScheduledJob {
  enum class Stage {
    Waiting,    ///< In the backlog.
    Published,  ///< Offered to a pool of workers, none of which has claimed it yet.
    Running,    ///< Leased to a worker.
    Exhausted,  ///< Out of tries, and about to be recorded as JE.
  };

  std::string id;
  Job work;
  std::string owner;               ///< The team that the job belongs to. Teams are served in turn.
  std::vector<std::string> needs;  ///< The languages that a worker must have, sorted.

  std::int64_t judging_id = 0;  ///< 0 for any other kind of job, whose outcome goes to `done`.
  std::int64_t submission_id = 0;
  bool rejudge = false;
  std::function<void(const Outcome&)> done;
  std::function<void()> begun;

  int tries = 0;
  int judge_errors = 0;
  std::string last_fault;
  bool waits_for_space = false;  ///< Its last try met a full disk.

  Stage stage = Stage::Waiting;
  std::uint64_t serial = 0;  ///< Rises with the order of arrival.
  LeaseClock::time_point arrived;
  LeaseClock::time_point deadline;  ///< While published or running.
  std::string topic;
  std::string worker_id;
  std::string worker_name;
  std::vector<TestResult> tests;  ///< Those finished in the current try.

  bool is_held_by(const std::string& worker) const {
    return stage == Stage::Running && worker_id == worker;
  }
};

/// The job's id is the same after a restart, so that a worker can still deliver its result.
ScheduledJob job_for(OpenJudging judging);
/// How the id of a judging's job starts.
std::string job_id_prefix(std::int64_t judging_id);

/// Adds the tests of a heartbeat. False if they do not follow those known, as after a restart.
bool add_progress(ScheduledJob& job, const JobProgress& progress);

/// The file with this hash among those that the job brings, which the store may lack. Null if none.
const Blob* file_of_job(const Job& job, const std::string& hash);

}  // namespace gavel
