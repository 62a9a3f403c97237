#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "judge/base/units.hpp"
#include "judge/queue/nats_options.hpp"

namespace gavel {

/// The clock of leases.
using LeaseClock = std::chrono::steady_clock;

/// A job's id, lent to one taker. Unless it is acknowledged, it is delivered again when its lease
/// runs out. None of these calls waits or fails: one that is lost leads to another delivery.
class Delivery {
 public:
  virtual ~Delivery() = default;

  virtual const std::string& job_id() const = 0;
  /// Starts the lease afresh. May be called from another thread than the taker's.
  virtual void extend() = 0;
  virtual void acknowledge() = 0;
  /// Gives it back, to be delivered again after `delay`.
  virtual void postpone(Duration delay) = 0;
};

/// One taker's place at a topic. For one thread at a time.
class Subscription {
 public:
  virtual ~Subscription() = default;

  /// Waits for the oldest id, also through outages and until the topic is opened. Null if stopped.
  virtual std::unique_ptr<Delivery> take(const std::stop_token& stop) = 0;
};

/// Delivers each job id at least once, to one of a topic's takers at a time. Safe to share between
/// threads. It must outlive its subscriptions, and they their deliveries.
class Queue {
 public:
  virtual ~Queue() = default;

  /// Makes the topic, or makes it again if it was lost. Its name is of letters and digits. Throws
  /// HostError.
  virtual void open(const std::string& topic, Duration lease) = 0;
  /// The topic must have been opened. Throws HostError, and may then have published all the same.
  virtual void publish(const std::string& topic, const std::string& job_id) = 0;
  virtual std::unique_ptr<Subscription> subscribe(const std::string& topic) = 0;
};

/// In this process's memory.
std::unique_ptr<Queue> make_embedded_queue();

/// A JetStream stream, with one durable consumer per topic. Throws UserError if the first
/// connection fails; a connection that is lost later is made again for as long as it takes.
std::unique_ptr<Queue> connect_nats_queue(const NatsOptions& options);

}  // namespace gavel
