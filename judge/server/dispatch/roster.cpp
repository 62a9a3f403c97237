#include "judge/server/dispatch/roster.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"

namespace gavel {
namespace {

/// Time limits usually leave a factor of 2 above the jury's slowest solution.
constexpr double kSlowWorkerFactor = 1.5;

double slowness_among(const WorkerStatus& worker, const std::vector<WorkerStatus>& workers) {
  std::vector<Duration> others;
  for (const WorkerStatus& other : workers) {
    if (&other != &worker && other.profile.calibration > Duration::zero()) {
      others.push_back(other.profile.calibration);
    }
  }
  if (others.empty() || worker.profile.calibration <= Duration::zero()) return 1;
  std::ranges::sort(others);
  return to_seconds(worker.profile.calibration) / to_seconds(others[(others.size() - 1) / 2]);
}

}  // namespace

std::string topic_for(const WorkerProfile& profile) {
  return "pool" + Hash().field(profile.languages).finish().substr(0, 12);
}

void Roster::note(const Heartbeat& heartbeat, const std::string& topic,
                  LeaseClock::time_point now) {
  if (heartbeat.leaving && heartbeat.jobs.empty()) {
    members_.erase(heartbeat.profile.id);
    return;
  }
  Member& member = members_[heartbeat.profile.id];
  member.profile = heartbeat.profile;
  std::ranges::sort(member.profile.languages);
  member.topic = topic;
  member.leaving = heartbeat.leaving;
  member.heard = now;
}

void Roster::forget_silent_since(LeaseClock::time_point time) {
  std::erase_if(members_, [&](const auto& entry) {
    return entry.second.heard < time && entry.second.topic != kLocalTopic;
  });
}

Roster::Member* Roster::find(const std::string& worker_id) {
  const auto found = members_.find(worker_id);
  return found == members_.end() ? nullptr : &found->second;
}

std::vector<WorkerPool> Roster::pools() const {
  std::vector<WorkerPool> pools;
  for (const auto& [id, member] : members_) {
    if (member.leaving) continue;
    auto pool = std::ranges::find(pools, member.topic, &WorkerPool::topic);
    if (pool == pools.end()) pool = pools.insert(pool, {member.topic, member.profile.languages});
    pool->slots += member.profile.slots;
  }
  return pools;
}

std::vector<WorkerStatus> Roster::status(LeaseClock::time_point now) const {
  std::vector<WorkerStatus> workers;
  for (const auto& [id, member] : members_) {
    workers.push_back({.profile = member.profile,
                       .local = member.topic == kLocalTopic,
                       .leaving = member.leaving,
                       .finished = member.finished,
                       .silent_for = std::chrono::duration_cast<Duration>(now - member.heard)});
  }
  std::ranges::stable_sort(workers, {}, [](const WorkerStatus& one) { return one.profile.name; });
  for (WorkerStatus& worker : workers) {
    worker.slowness = slowness_among(worker, workers);
    worker.slow = worker.slowness >= kSlowWorkerFactor;
  }
  return workers;
}

}  // namespace gavel
