#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "judge/server/dispatch/ticket.hpp"

namespace gavel {

/// The jobs that wait, and which of them is next: live judgings, then trials, then rejudges and
/// searches. Within each, the owner with the fewest jobs under way goes first, then the one served
/// longest ago; an owner's own jobs go in their order of arrival. A whole rejudge is one owner.
class Backlog {
 public:
  /// The ticket must stay where it is until it is removed or taken.
  void add(Ticket& ticket);
  void remove(const Ticket& ticket);

  /// The next among those that `fits`, which may look at kind and needs only; null if none.
  Ticket* take(const std::function<bool(const Ticket&)>& fits,
               const std::vector<Ticket*>& under_way);

 private:
  struct Turns {
    int under_way = 0;
    std::uint64_t last = 0;
  };
  /// Jobs that are alike but for their age, so that only the first need be looked at.
  struct Lane {
    Turns* turns = nullptr;
    std::map<std::uint64_t, Ticket*> tickets;
  };
  using LaneKey = std::tuple<int, std::string, JobKind, std::vector<std::string>>;
  static LaneKey lane_of(const Ticket& ticket);

  std::map<LaneKey, Lane> lanes_;
  std::map<std::string, Turns> turns_;
  std::uint64_t last_turn_ = 0;
};

}  // namespace gavel
