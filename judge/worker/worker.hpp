#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "judge/queue/queue.hpp"
#include "judge/worker/job_runner.hpp"
#include "judge/worker/protocol.hpp"
#include "judge/worker/stall_watch.hpp"

namespace gavel {

/// Takes job ids, claims each job from the server, runs it and returns the outcome. One thread per
/// slot does that, and one more sends the heartbeats.
class Worker {
 public:
  using Run = std::function<Outcome(const Job&, const JobContext&)>;
  /// LastSent of faults, a line at a time, from any thread.
  using Log = std::function<void(const std::string&)>;

  /// Joins the server and starts at once. `subscribe` is called once for each slot.
  Worker(Coordinator& server, const std::function<JobIds()>& subscribe, WorkerProfile profile,
         Run run, Log log);
  /// Abandons what it holds.
  ~Worker();

  /// Takes no more jobs, waits for those that it holds, and tells the server that it has left.
  void drain();

 private:
  struct ActiveJob {
    std::string id;
    std::stop_source stop;
    bool granted = false;
    bool returning = false;  ///< The work is over, and the server is being told.
    std::vector<TestResult> tests;
    std::size_t tests_reported = 0;
  };

  void keep_working(const JobIds& next_id);
  /// Null if another slot is working on the same job.
  std::shared_ptr<ActiveJob> activate(const std::string& job_id);
  /// False if this machine failed at the job.
  bool work_on(ActiveJob& active);
  void run_granted(ActiveJob& active, const Job& job);
  void note_test(ActiveJob& active, const TestResult& test);
  /// Repeats a call for as long as the server is unavailable and the job is still wanted.
  void retry_while_unavailable(const ActiveJob& active, const std::function<void()>& call);

  void keep_beating(const std::stop_token& stop);
  void beat();
  /// Logs a fault, unless it is the same as the last.
  void log_once(const std::string& fault);
  Duration beat_interval() const { return lease_.load() / 4; }

  Coordinator& server_;
  const WorkerProfile profile_;
  const Run run_;
  const Log log_;
  std::atomic<Duration> lease_{std::chrono::seconds(1)};  ///< Until the server names it.
  StallWatch watch_;

  std::mutex mutex_;
  std::condition_variable_any has_news_;
  bool news_ = false;
  bool abandoned_ = false;
  std::list<std::shared_ptr<ActiveJob>> active_;
  std::string last_logged_;

  std::stop_source leaving_;
  std::vector<std::jthread> slots_;
  std::jthread heartbeat_thread_;
};

}  // namespace gavel
