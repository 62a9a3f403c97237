#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/queue/queue.hpp"
#include "judge/worker/job.hpp"

namespace gavel {

/// A job, and where it stands. Only the dispatcher's memory holds these.
struct Ticket {
  enum class Stage {
    Waiting,    ///< In the backlog.
    Published,  ///< Its id is in a queue, to be delivered or delivered again.
    Running,    ///< Leased to a worker.
    Exhausted,  ///< Out of tries, and about to be recorded as JE.
  };

  std::string id;
  Job job;
  std::string owner;
  std::vector<std::string> needs;  ///< The languages that a worker must have, sorted.

  std::int64_t judging_id = 0;  ///< 0 for a trial or a search, whose outcome goes to `done`.
  std::int64_t submission_id = 0;
  bool rejudge = false;
  std::function<void(const Outcome&)> done;

  int tries = 0;
  int judge_errors = 0;
  std::string last_fault;

  Stage stage = Stage::Waiting;
  std::uint64_t serial = 0;  ///< Rises with the order of arrival.
  LeaseClock::time_point arrived;
  LeaseClock::time_point deadline;  ///< While published or running.
  std::string topic;
  std::string worker_id;
  std::string worker_name;
  std::vector<TestResult> tests;  ///< Of the current try.
};

}  // namespace gavel
