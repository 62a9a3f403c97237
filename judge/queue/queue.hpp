#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "judge/base/units.hpp"
#include "judge/queue/nats_options.hpp"

namespace gavel {

/// The clock of leases.
using LeaseClock = std::chrono::steady_clock;

/// Waits for the id of the next job, and returns an empty one if stopped. For one thread at a time.
using JobIds = std::function<std::string(const std::stop_token&)>;

/// Carries job ids to workers on other machines, each id to one of a topic's subscribers. An id
/// that is taken is gone from the queue: the server publishes it again if its worker fails. Safe to
/// share between threads. The queue must outlive its subscribers.
class Queue {
 public:
  virtual ~Queue() = default;

  /// Makes the topic, or makes it again if it was lost. Its name is of letters and digits. An id
  /// that was sent to a subscriber who never took it is delivered again after `lease`. Throws
  /// HostError.
  virtual void open(const std::string& topic, Duration lease) = 0;
  /// The topic must have been opened. Throws HostError, and may then have published all the same.
  virtual void publish(const std::string& topic, const std::string& job_id) = 0;
  /// The subscriber waits through outages, and until the topic is opened.
  virtual JobIds subscribe(const std::string& topic) = 0;
};

/// A JetStream stream, with one durable consumer per topic. Throws UserError if the first
/// connection fails; a connection that is lost later is made again for as long as it takes.
std::unique_ptr<Queue> connect_nats_queue(const NatsOptions& options);

}  // namespace gavel
