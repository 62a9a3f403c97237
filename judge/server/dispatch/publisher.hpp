#pragma once

#include <memory>
#include <set>
#include <thread>

#include "judge/queue/queue.hpp"
#include "judge/server/dispatch/desk.hpp"

namespace gavel {

/// Keeps one queue's workers supplied, on a thread of its own: so an outage of NATS holds up
/// neither a request nor the server's own worker.
class Publisher {
 public:
  enum class Audience { Local, Remote };

  Publisher(Desk& desk, Queue& queue, Audience audience, Duration lease);

 private:
  void keep_publishing(const std::stop_token& stop);
  std::vector<WorkerPool> pools();
  /// False if the pool is full or no job fits it. Throws HostError.
  bool publish_one(const WorkerPool& pool);
  void set_fault(const std::string& fault);

  Desk& desk_;
  Queue& queue_;
  Audience audience_;
  Duration lease_;
  std::set<std::string> opened_;
  std::jthread thread_;
};

}  // namespace gavel
