#include "judge/server/dispatch/publisher.hpp"

#include "judge/base/pause.hpp"

namespace gavel {
namespace {

constexpr std::chrono::milliseconds kRestAfterQueueFault{250};

}  // namespace

Publisher::Publisher(Desk& desk, Queue& queue, Audience audience, Duration lease)
    : desk_(desk),
      queue_(queue),
      audience_(audience),
      lease_(lease),
      thread_([this](const std::stop_token& stop) { keep_publishing(stop); }) {}

void Publisher::keep_publishing(const std::stop_token& stop) {
  auto next_check = LeaseClock::now() + lease_;
  while (!stop.stop_requested()) {
    std::unique_lock lock(desk_.mutex);
    const std::uint64_t seen = desk_.changes;
    lock.unlock();
    // Opening a topic again makes it anew if the queue has lost it.
    if (LeaseClock::now() >= next_check) {
      opened_.clear();
      next_check = LeaseClock::now() + lease_;
    }
    try {
      bool published = false;
      for (const WorkerPool& pool : pools()) published |= publish_one(pool);
      set_fault("");
      if (published) continue;
      lock.lock();
      desk_.changed.wait_until(lock, stop, next_check, [&] { return desk_.changes != seen; });
    } catch (const HostError& error) {
      opened_.clear();
      set_fault(error.what());
      pause_for(kRestAfterQueueFault, stop);
    }
  }
}

std::vector<WorkerPool> Publisher::pools() {
  const std::lock_guard lock(desk_.mutex);
  std::vector<WorkerPool> pools = desk_.roster.pools();
  std::erase_if(pools, [&](const WorkerPool& pool) {
    return (pool.topic == kLocalTopic) != (audience_ == Audience::Local);
  });
  return pools;
}

bool Publisher::publish_one(const WorkerPool& pool) {
  if (!opened_.contains(pool.topic)) {
    queue_.open(pool.topic, lease_);
    opened_.insert(pool.topic);
  }
  std::unique_lock lock(desk_.mutex);
  const Ticket* next = desk_.board.publish_next(pool, LeaseClock::now());
  if (next == nullptr) return false;
  const std::string job_id = next->id;
  lock.unlock();
  try {
    queue_.publish(pool.topic, job_id);
  } catch (const HostError&) {
    lock.lock();
    Ticket* ticket = desk_.board.find(job_id);
    if (ticket != nullptr && ticket->stage == Ticket::Stage::Published)
      desk_.board.requeue(*ticket);
    desk_.announce();
    throw;
  }
  return true;
}

void Publisher::set_fault(const std::string& fault) {
  const std::lock_guard lock(desk_.mutex);
  if (audience_ == Audience::Remote) desk_.queue_fault = fault;
}

}  // namespace gavel
