#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/queue/queue.hpp"
#include "judge/server/dispatch/status.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {

/// Stands for the server's own worker, whose jobs pass through no queue.
inline constexpr const char* kLocalTopic = "local";

/// The workers that read one topic. They have the same languages, so each can do all of its jobs.
struct WorkerPool {
  std::string topic;
  std::vector<std::string> languages;
  int slots = 0;
};

/// The topic of a remote worker.
std::string topic_for(const WorkerProfile& profile);

struct KnownWorker {
  WorkerProfile profile;
  std::string topic;
  bool leaving = false;
  LeaseClock::time_point heard;
  std::uint64_t finished = 0;
};

/// The workers that were heard from lately.
class WorkerRegistry {
 public:
  /// Adds, renews or, when it has left, removes the worker.
  void note(const Heartbeat& heartbeat, const std::string& topic, LeaseClock::time_point now);
  void forget_silent_since(LeaseClock::time_point time);

  /// Null if unknown.
  KnownWorker* find(const std::string& worker_id);
  /// Without the workers that are leaving.
  std::vector<WorkerPool> pools() const;
  /// By name. `running` is left for the caller to fill in.
  std::vector<WorkerStatus> status(LeaseClock::time_point now) const;

 private:
  std::map<std::string, KnownWorker> workers_;
};

}  // namespace gavel
