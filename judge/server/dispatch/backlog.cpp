#include "judge/server/dispatch/backlog.hpp"

namespace gavel {
namespace {

int urgency_rank(const Ticket& ticket) {
  if (ticket.rejudge || ticket.job.kind == JobKind::Search) return 2;
  return ticket.job.kind == JobKind::Trial ? 1 : 0;
}

/// Rejudges are the organiser's doing, and cost no team its turn.
std::string turn_taker(const Ticket& ticket) {
  return ticket.rejudge ? "rejudge" : "owner " + ticket.owner;
}

}  // namespace

Backlog::LaneKey Backlog::lane_of(const Ticket& ticket) {
  return {urgency_rank(ticket), turn_taker(ticket), ticket.job.kind, ticket.needs};
}

void Backlog::add(Ticket& ticket) {
  Lane& lane = lanes_[lane_of(ticket)];
  lane.turns = &turns_[turn_taker(ticket)];
  lane.tickets[ticket.serial] = &ticket;
}

void Backlog::remove(const Ticket& ticket) {
  const auto lane = lanes_.find(lane_of(ticket));
  if (lane == lanes_.end()) return;
  lane->second.tickets.erase(ticket.serial);
  if (lane->second.tickets.empty()) lanes_.erase(lane);
}

Ticket* Backlog::take(const std::function<bool(const Ticket&)>& fits,
                      const std::vector<Ticket*>& under_way) {
  for (const Ticket* ticket : under_way) ++turns_[turn_taker(*ticket)].under_way;
  Ticket* best = nullptr;
  std::tuple<int, int, std::uint64_t, std::uint64_t> best_place;
  for (const auto& [key, lane] : lanes_) {
    Ticket* first = lane.tickets.begin()->second;
    const std::tuple place(std::get<0>(key), lane.turns->under_way, lane.turns->last,
                           first->serial);
    if ((best == nullptr || place < best_place) && fits(*first)) {
      best = first;
      best_place = place;
    }
  }
  for (const Ticket* ticket : under_way) turns_[turn_taker(*ticket)].under_way = 0;
  if (best == nullptr) return nullptr;
  turns_[turn_taker(*best)].last = ++last_turn_;
  remove(*best);
  return best;
}

}  // namespace gavel
