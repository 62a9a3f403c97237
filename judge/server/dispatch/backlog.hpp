#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "judge/server/dispatch/scheduled_job.hpp"

namespace gavel {

/// The jobs that wait, and which of them is next: live judgings, then trials, then all others.
/// Within each, the owner with the fewest jobs under way goes first, then the one served longest
/// ago; an owner's own jobs go in their order of arrival. A whole rejudge is one owner.
class Backlog {
 public:
  /// The job must keep its address until it is removed or taken.
  void add(ScheduledJob& job);
  void remove(const ScheduledJob& job);

  /// Removes and returns the next job that `fits`; null if there is none. `fits` may look only at
  /// a job's kind and needs.
  ScheduledJob* take(const std::function<bool(const ScheduledJob&)>& fits,
                     const std::vector<ScheduledJob*>& under_way);

 private:
  struct Turns {
    int under_way = 0;
    std::uint64_t last = 0;
  };
  /// Jobs that are alike but for their age, so that only the first need be looked at.
  struct Lane {
    Turns* turns = nullptr;
    std::map<std::uint64_t, ScheduledJob*> jobs;
  };
  using LaneKey = std::tuple<int, std::string, JobKind, std::vector<std::string>>;
  static LaneKey lane_of(const ScheduledJob& job);

  std::map<LaneKey, Lane> lanes_;
  std::map<std::string, Turns> turns_;
  std::uint64_t last_turn_ = 0;
};

}  // namespace gavel
