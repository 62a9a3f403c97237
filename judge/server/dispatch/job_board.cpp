#include "judge/server/dispatch/job_board.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gavel {
namespace {

/// JetStream takes one lease to deliver again what it sent to a worker that had just died.
constexpr int kLeasesUntilRepublishing = 2;
/// Nobody waits longer than this for a job other than a judging to start.
constexpr std::chrono::minutes kUnstoredJobLife{10};
/// For this long after a submission, API runs leave one slot of each pool to the next one.
constexpr std::chrono::minutes kSlotReservation{15};

}  // namespace

void JobBoard::add(ScheduledJob job, Time now) {
  job.serial = ++last_serial_;
  job.arrived = now;
  if (job.judging_id != 0 && !job.rejudge) slot_reserved_until_ = now + kSlotReservation;
  const std::string id = job.id;
  const auto [place, added] = jobs_.try_emplace(id, std::move(job));
  if (added) requeue(place->second);
}

ScheduledJob* JobBoard::find(const std::string& job_id) {
  const auto found = jobs_.find(job_id);
  return found == jobs_.end() ? nullptr : &found->second;
}

ScheduledJob* JobBoard::held_by(const std::string& worker_id, const std::string& job_id) {
  ScheduledJob* job = find(job_id);
  return job != nullptr && job->is_held_by(worker_id) ? job : nullptr;
}

std::optional<ScheduledJob> JobBoard::remove(const std::string& job_id) {
  auto node = jobs_.extract(job_id);
  if (!node) return std::nullopt;
  move_to(node.mapped(), ScheduledJob::Stage::Exhausted);
  return std::move(node.mapped());
}

void JobBoard::move_to(ScheduledJob& job, ScheduledJob::Stage stage) {
  if (job.stage == ScheduledJob::Stage::Waiting) backlog_.remove(job);
  std::erase(under_way_, &job);
  job.stage = stage;
  if (stage == ScheduledJob::Stage::Waiting) {
    backlog_.add(job);
  } else if (stage != ScheduledJob::Stage::Exhausted) {
    under_way_.push_back(&job);
  }
}

ScheduledJob* JobBoard::publish_next(const WorkerPool& pool, Time now) {
  int taken = 0;
  int searches = 0;
  int api_runs = 0;
  for (const ScheduledJob* job : under_way_) {
    if (job->topic != pool.topic) continue;
    ++taken;
    if (job->work.kind == JobKind::Search) ++searches;
    if (job->work.kind == JobKind::ApiRun) ++api_runs;
  }
  if (taken >= pool.slots) return nullptr;
  // A search holds its slot for seconds, so searches get only half of the slots.
  const bool may_search = searches < std::max(1, pool.slots / 2);
  const bool may_run_for_api =
      now >= slot_reserved_until_ || api_runs < std::max(1, pool.slots - 1);
  ScheduledJob* next = backlog_.take(
      [&](const ScheduledJob& job) {
        return (may_search || job.work.kind != JobKind::Search) &&
               (may_run_for_api || job.work.kind != JobKind::ApiRun) &&
               std::ranges::includes(pool.languages, job.needs);
      },
      under_way_);
  if (next == nullptr) return nullptr;
  move_to(*next, ScheduledJob::Stage::Published);
  next->topic = pool.topic;
  next->deadline = now + kLeasesUntilRepublishing * lease_;
  return next;
}

void JobBoard::requeue(ScheduledJob& job) {
  move_to(job,
          job.tries < max_tries_ ? ScheduledJob::Stage::Waiting : ScheduledJob::Stage::Exhausted);
}

void JobBoard::lease_to(ScheduledJob& job, const KnownWorker& worker, Time now) {
  move_to(job, ScheduledJob::Stage::Running);
  unread_topics_.erase(worker.topic);
  job.topic = worker.topic;
  job.worker_id = worker.profile.id;
  job.worker_name = worker.profile.name;
  job.deadline = now + lease_;
}

void JobBoard::lose_try(ScheduledJob& job, std::string fault) {
  ++lost_tries_;
  job.last_fault = std::move(fault);
  requeue(job);
}

void JobBoard::unclaim(ScheduledJob& job, Time now) {
  --job.tries;
  move_to(job, ScheduledJob::Stage::Published);
  job.deadline = now + kLeasesUntilRepublishing * lease_;
}

Claim::Answer JobBoard::claim(ScheduledJob& job, const KnownWorker& worker, Time now) {
  // The holder asks again if the first answer did not reach it.
  if (job.is_held_by(worker.profile.id)) return Claim::Answer::Granted;
  if (job.stage != ScheduledJob::Stage::Published ||
      !std::ranges::includes(worker.profile.languages, job.needs)) {
    return Claim::Answer::Gone;
  }
  lease_to(job, worker, now);
  ++job.tries;
  job.tests.clear();
  return Claim::Answer::Granted;
}

bool JobBoard::renew(ScheduledJob& job, const KnownWorker& worker, bool forgotten, Time now) {
  const bool was_its_own = job.worker_id == worker.profile.id;
  const bool keeps = job.stage == ScheduledJob::Stage::Running
                         ? was_its_own
                         : job.stage != ScheduledJob::Stage::Exhausted && forgotten;
  if (keeps) lease_to(job, worker, now);
  return keeps;
}

bool JobBoard::is_unread(const std::string& topic) const {
  return unread_topics_.contains(topic) &&
         std::ranges::none_of(under_way_, [&](const ScheduledJob* one) {
           return one->stage == ScheduledJob::Stage::Running && one->topic == topic;
         });
}

void JobBoard::expire(const std::vector<WorkerPool>& pools, Time now) {
  for (auto& [id, job] : jobs_) {
    // The server's own worker cannot die alone.
    if (job.stage == ScheduledJob::Stage::Running && job.deadline <= now &&
        job.topic != kLocalTopic) {
      lose_try(job, fmt::format("the worker {} stopped answering", job.worker_name));
    }
    if (job.stage == ScheduledJob::Stage::Published) {
      const bool has_workers = std::ranges::count(pools, job.topic, &WorkerPool::topic) > 0;
      if (has_workers && job.deadline <= now) unread_topics_.insert(job.topic);
      if (!has_workers || job.deadline <= now) requeue(job);
    }
    if (job.stage == ScheduledJob::Stage::Waiting && job.judging_id == 0 &&
        now - job.arrived > kUnstoredJobLife) {
      job.last_fault = "no worker was free for it";
      move_to(job, ScheduledJob::Stage::Exhausted);
    }
  }
}

}  // namespace gavel
