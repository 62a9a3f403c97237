#include "judge/server/dispatch/worker_registry.hpp"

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

void WorkerRegistry::note(const Heartbeat& heartbeat, const std::string& topic,
                          LeaseClock::time_point now) {
  if (heartbeat.leaving && heartbeat.jobs.empty()) {
    workers_.erase(heartbeat.profile.id);
    return;
  }
  KnownWorker& known = workers_[heartbeat.profile.id];
  known.profile = heartbeat.profile;
  std::ranges::sort(known.profile.languages);
  known.topic = topic;
  known.leaving = heartbeat.leaving;
  known.heard = now;
}

void WorkerRegistry::forget_silent_since(LeaseClock::time_point time) {
  std::erase_if(workers_, [&](const auto& entry) {
    return entry.second.heard < time && entry.second.topic != kLocalTopic;
  });
}

KnownWorker* WorkerRegistry::find(const std::string& worker_id) {
  const auto found = workers_.find(worker_id);
  return found == workers_.end() ? nullptr : &found->second;
}

std::vector<WorkerPool> WorkerRegistry::pools() const {
  std::vector<WorkerPool> pools;
  for (const auto& [id, known] : workers_) {
    if (known.leaving) continue;
    auto pool = std::ranges::find(pools, known.topic, &WorkerPool::topic);
    if (pool == pools.end()) pool = pools.insert(pool, {known.topic, known.profile.languages});
    pool->slots += known.profile.slots;
  }
  return pools;
}

std::vector<WorkerStatus> WorkerRegistry::status(LeaseClock::time_point now) const {
  std::vector<WorkerStatus> workers;
  for (const auto& [id, known] : workers_) {
    workers.push_back({.profile = known.profile,
                       .local = known.topic == kLocalTopic,
                       .leaving = known.leaving,
                       .finished = known.finished,
                       .silent_for = std::chrono::duration_cast<Duration>(now - known.heard)});
  }
  std::ranges::stable_sort(workers, {}, [](const WorkerStatus& one) { return one.profile.name; });
  for (WorkerStatus& worker : workers) {
    worker.slowness = slowness_among(worker, workers);
    worker.slow = worker.slowness >= kSlowWorkerFactor;
  }
  return workers;
}

}  // namespace gavel
