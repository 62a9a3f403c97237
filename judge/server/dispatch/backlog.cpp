#include "judge/server/dispatch/backlog.hpp"

namespace gavel {
namespace {

int urgency_rank(const ScheduledJob& job) {
  if (job.work.kind == JobKind::Trial) return 1;
  return job.work.kind == JobKind::Judging && !job.rejudge ? 0 : 2;
}

/// Rejudges are the organiser's doing, and cost no team its turn.
std::string turn_taker(const ScheduledJob& job) {
  return job.rejudge ? "rejudge" : "owner " + job.owner;
}

}  // namespace

Backlog::LaneKey Backlog::lane_of(const ScheduledJob& job) {
  return {urgency_rank(job), turn_taker(job), job.work.kind, job.needs};
}

void Backlog::add(ScheduledJob& job) {
  Lane& lane = lanes_[lane_of(job)];
  lane.turns = &turns_[turn_taker(job)];
  lane.jobs[job.serial] = &job;
}

void Backlog::remove(const ScheduledJob& job) {
  const auto lane = lanes_.find(lane_of(job));
  if (lane == lanes_.end()) return;
  lane->second.jobs.erase(job.serial);
  if (lane->second.jobs.empty()) lanes_.erase(lane);
}

ScheduledJob* Backlog::take(const std::function<bool(const ScheduledJob&)>& fits,
                            const std::vector<ScheduledJob*>& under_way) {
  for (const ScheduledJob* job : under_way) ++turns_[turn_taker(*job)].under_way;
  ScheduledJob* best = nullptr;
  std::tuple<int, int, std::uint64_t, std::uint64_t> best_place;
  for (const auto& [key, lane] : lanes_) {
    ScheduledJob* first = lane.jobs.begin()->second;
    const std::tuple place(std::get<0>(key), lane.turns->under_way, lane.turns->last,
                           first->serial);
    if ((best == nullptr || place < best_place) && fits(*first)) {
      best = first;
      best_place = place;
    }
  }
  for (const ScheduledJob* job : under_way) turns_[turn_taker(*job)].under_way = 0;
  if (best == nullptr) return nullptr;
  turns_[turn_taker(*best)].last = ++last_turn_;
  remove(*best);
  return best;
}

}  // namespace gavel
