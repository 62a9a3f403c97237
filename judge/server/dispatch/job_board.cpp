#include "judge/server/dispatch/job_board.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gavel {
namespace {

/// A delivery to a worker that has just died takes one lease to come round again.
constexpr int kLeasesUntilRepublishing = 2;
/// Nobody waits longer than this for a trial or a search to start.
constexpr std::chrono::minutes kUnstoredJobLife{10};

}  // namespace

void JobBoard::add(Ticket ticket, Time now) {
  ticket.serial = ++last_serial_;
  ticket.arrived = now;
  const std::string id = ticket.id;
  const auto [place, added] = tickets_.try_emplace(id, std::move(ticket));
  if (added) requeue(place->second);
}

Ticket* JobBoard::find(const std::string& job_id) {
  const auto found = tickets_.find(job_id);
  return found == tickets_.end() ? nullptr : &found->second;
}

std::optional<Ticket> JobBoard::remove(const std::string& job_id) {
  auto node = tickets_.extract(job_id);
  if (!node) return std::nullopt;
  move_to(node.mapped(), Ticket::Stage::Exhausted);
  return std::move(node.mapped());
}

void JobBoard::move_to(Ticket& ticket, Ticket::Stage stage) {
  if (ticket.stage == Ticket::Stage::Waiting) backlog_.remove(ticket);
  std::erase(under_way_, &ticket);
  ticket.stage = stage;
  if (stage == Ticket::Stage::Waiting) {
    backlog_.add(ticket);
  } else if (stage != Ticket::Stage::Exhausted) {
    under_way_.push_back(&ticket);
  }
}

Ticket* JobBoard::publish_next(const WorkerPool& pool, Time now) {
  int taken = 0;
  int searches = 0;
  for (const Ticket* ticket : under_way_) {
    if (ticket->topic != pool.topic) continue;
    ++taken;
    if (ticket->job.kind == JobKind::Search) ++searches;
  }
  if (taken >= pool.slots) return nullptr;
  // A search holds its slot for seconds, so searches get only half of the slots.
  const bool may_search = searches < std::max(1, pool.slots / 2);
  Ticket* next = backlog_.take(
      [&](const Ticket& ticket) {
        return (may_search || ticket.job.kind != JobKind::Search) &&
               std::ranges::includes(pool.languages, ticket.needs);
      },
      under_way_);
  if (next == nullptr) return nullptr;
  move_to(*next, Ticket::Stage::Published);
  next->topic = pool.topic;
  next->deadline = now + kLeasesUntilRepublishing * lease_;
  return next;
}

void JobBoard::requeue(Ticket& ticket) {
  move_to(ticket, ticket.tries < max_tries_ ? Ticket::Stage::Waiting : Ticket::Stage::Exhausted);
}

void JobBoard::lease_to(Ticket& ticket, const Roster::Member& worker, Time now) {
  move_to(ticket, Ticket::Stage::Running);
  unread_topics_.erase(worker.topic);
  ticket.topic = worker.topic;
  ticket.worker_id = worker.profile.id;
  ticket.worker_name = worker.profile.name;
  ticket.deadline = now + lease_;
}

void JobBoard::note_lost_try(Ticket& ticket, std::string fault) {
  ++lost_tries_;
  ticket.last_fault = std::move(fault);
}

void JobBoard::end_lease(Ticket& ticket, Time now) {
  note_lost_try(ticket, fmt::format("the worker {} stopped answering", ticket.worker_name));
  move_to(ticket, ticket.tries < max_tries_ ? Ticket::Stage::Published : Ticket::Stage::Exhausted);
  ticket.deadline = now + lease_;
}

Claim::Answer JobBoard::claim(Ticket& ticket, const Roster::Member& worker, Time now) {
  if (ticket.stage == Ticket::Stage::Running && ticket.deadline <= now) end_lease(ticket, now);
  if (ticket.stage == Ticket::Stage::Running) {
    // The holder asks again if the first answer did not reach it.
    return ticket.worker_id == worker.profile.id ? Claim::Answer::Granted : Claim::Answer::Later;
  }
  if (ticket.stage != Ticket::Stage::Published ||
      !std::ranges::includes(worker.profile.languages, ticket.needs)) {
    return Claim::Answer::Gone;
  }
  lease_to(ticket, worker, now);
  ++ticket.tries;
  ticket.tests.clear();
  return Claim::Answer::Granted;
}

bool JobBoard::renew(Ticket& ticket, const Roster::Member& worker, bool forgotten, Time now) {
  const bool was_its_own = ticket.worker_id == worker.profile.id;
  const bool keeps = ticket.stage == Ticket::Stage::Running
                         ? was_its_own
                         : ticket.stage != Ticket::Stage::Exhausted && forgotten;
  if (keeps) lease_to(ticket, worker, now);
  return keeps;
}

bool JobBoard::is_unread(const std::string& topic) const {
  return unread_topics_.contains(topic) && std::ranges::none_of(under_way_, [&](const Ticket* one) {
           return one->stage == Ticket::Stage::Running && one->topic == topic;
         });
}

void JobBoard::expire(const std::vector<WorkerPool>& pools, Time now) {
  for (auto& [id, ticket] : tickets_) {
    if (ticket.stage == Ticket::Stage::Running && ticket.deadline <= now) end_lease(ticket, now);
    if (ticket.stage == Ticket::Stage::Published) {
      const bool has_workers = std::ranges::count(pools, ticket.topic, &WorkerPool::topic) > 0;
      if (has_workers && ticket.deadline <= now) unread_topics_.insert(ticket.topic);
      if (!has_workers || ticket.deadline <= now) requeue(ticket);
    }
    if (ticket.stage == Ticket::Stage::Waiting && ticket.judging_id == 0 &&
        now - ticket.arrived > kUnstoredJobLife) {
      ticket.last_fault = "no worker was free for it";
      move_to(ticket, Ticket::Stage::Exhausted);
    }
  }
}

}  // namespace gavel
