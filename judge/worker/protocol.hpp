#pragma once

#include <string>
#include <vector>

#include "judge/base/refusal.hpp"
#include "judge/worker/job.hpp"

namespace gavel {

/// A job that a worker holds, and the tests that it has finished since its last heartbeat.
struct JobProgress {
  std::string job_id;
  std::size_t first_test = 0;  ///< How many came before `tests`.
  std::vector<TestResult> tests;
};

/// Sent several times per lease, and when there is progress. The first one joins.
struct Heartbeat {
  WorkerProfile profile;
  bool leaving = false;  ///< It takes no more jobs, and is gone once it holds none.
  std::vector<JobProgress> jobs;
};

struct HeartbeatReply {
  std::string stream;  ///< In NATS.
  std::string topic;   ///< Where this worker's jobs are published.
  Duration lease{};
  std::vector<std::string> abandon;  ///< Jobs of the heartbeat that are no longer its own.
};

struct Claim {
  enum class Answer {
    Granted,
    Later,  ///< The server does not know this worker until its next heartbeat.
    Gone,   ///< The job is done, is another worker's, or is not published now.
  };
  Answer answer = Answer::Gone;
  Job job;  ///< If granted.
};

/// The server as a worker sees it, in the same process or over HTTP. Every call is safe to repeat,
/// may come from any thread, and may throw Unavailable.
class Coordinator {
 public:
  virtual ~Coordinator() = default;

  /// Renews the worker's leases.
  virtual HeartbeatReply report(const Heartbeat& heartbeat) = 0;
  /// Asks for the job whose id the queue delivered.
  virtual Claim claim(const std::string& worker_id, const std::string& job_id) = 0;
  /// The first outcome for a job counts; later ones change nothing.
  virtual void finish(const std::string& worker_id, const std::string& job_id,
                      const Outcome& outcome) = 0;
  /// The worker's machine failed, and the job needs another try.
  virtual void give_back(const std::string& worker_id, const std::string& job_id,
                         const std::string& fault) = 0;
  /// A source, a manifest or a file that it names. Throws HostError if there is none.
  virtual Blob fetch(const std::string& hash) = 0;
};

}  // namespace gavel
