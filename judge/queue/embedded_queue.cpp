#include <algorithm>
#include <map>
#include <optional>

#include "judge/base/pause.hpp"
#include "judge/queue/queue.hpp"

namespace gavel {
namespace {

class MemoryTopic {
 public:
  struct Message {
    std::string job_id;
    LeaseClock::time_point due;  ///< When it may be delivered next.
  };

  void set_lease(Duration lease) {
    const std::lock_guard lock(mutex_);
    lease_ = lease;
  }

  void add(const std::string& job_id) {
    const std::lock_guard lock(mutex_);
    messages_[++last_serial_] = {job_id, LeaseClock::now()};
    announce();
  }

  /// Returns the message's serial number, or 0 if stopped.
  std::uint64_t lend(std::string& job_id, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
      const auto now = LeaseClock::now();
      auto next = now + std::chrono::hours(1);
      for (auto& [serial, message] : messages_) {
        if (message.due <= now) {
          message.due = now + lease_;
          job_id = message.job_id;
          return serial;
        }
        next = std::min(next, message.due);
      }
      changed_.wait_until(lock, stop, next, [&, seen = changes_] { return changes_ != seen; });
    }
    return 0;
  }

  /// By one lease, if no delay is given.
  void defer(std::uint64_t serial, std::optional<Duration> delay) {
    const std::lock_guard lock(mutex_);
    const auto found = messages_.find(serial);
    if (found == messages_.end()) return;
    found->second.due = LeaseClock::now() + delay.value_or(lease_);
    if (delay) announce();
  }

  void remove(std::uint64_t serial) {
    const std::lock_guard lock(mutex_);
    messages_.erase(serial);
  }

 private:
  void announce() {
    ++changes_;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t changes_ = 0;
  Duration lease_{};
  std::uint64_t last_serial_ = 0;
  std::map<std::uint64_t, Message> messages_;
};

class MemoryDelivery : public Delivery {
 public:
  MemoryDelivery(MemoryTopic& topic, std::uint64_t serial, std::string job_id)
      : topic_(topic), serial_(serial), job_id_(std::move(job_id)) {}

  const std::string& job_id() const override { return job_id_; }
  void extend() override { topic_.defer(serial_, std::nullopt); }
  void acknowledge() override { topic_.remove(serial_); }
  void postpone(Duration delay) override { topic_.defer(serial_, delay); }

 private:
  MemoryTopic& topic_;
  std::uint64_t serial_;
  std::string job_id_;
};

class MemorySubscription : public Subscription {
 public:
  explicit MemorySubscription(MemoryTopic& topic) : topic_(topic) {}

  std::unique_ptr<Delivery> take(const std::stop_token& stop) override {
    std::string job_id;
    const std::uint64_t serial = topic_.lend(job_id, stop);
    if (serial == 0) return nullptr;
    return std::make_unique<MemoryDelivery>(topic_, serial, std::move(job_id));
  }

 private:
  MemoryTopic& topic_;
};

class MemoryQueue : public Queue {
 public:
  void open(const std::string& topic, Duration lease) override { find(topic).set_lease(lease); }
  void publish(const std::string& topic, const std::string& job_id) override {
    find(topic).add(job_id);
  }
  std::unique_ptr<Subscription> subscribe(const std::string& topic) override {
    return std::make_unique<MemorySubscription>(find(topic));
  }

 private:
  MemoryTopic& find(const std::string& topic) {
    const std::lock_guard lock(mutex_);
    return topics_[topic];
  }

  std::mutex mutex_;
  std::map<std::string, MemoryTopic> topics_;
};

}  // namespace

std::unique_ptr<Queue> make_embedded_queue() { return std::make_unique<MemoryQueue>(); }

}  // namespace gavel
