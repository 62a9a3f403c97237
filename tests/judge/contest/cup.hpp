#pragma once

#include <functional>
#include <optional>

#include "judge/contest/viewpoint.hpp"

namespace gavel::testing {

using std::chrono::minutes;
using std::chrono::seconds;

inline constexpr Id kAda = 1;
inline constexpr Id kBo = 2;
inline constexpr Id kCy = 3;
inline constexpr Id kLate = 4;  ///< Has not joined.
inline constexpr Id kCoach = 5;
inline constexpr Moment kCupStart{std::chrono::days(20'000)};

/// Records with the contest "cup": problems a and b, 300 minutes, frozen from minute 240.
struct Cup {
  Cup() {
    Changes changes;
    for (const char* name : {"Ada", "Bo", "Cy", "Late", "Coach"}) {
      const Id id = static_cast<Id>(changes.accounts.size()) + 1;
      changes.teams.push_back({id, name, name});
      changes.accounts.push_back(
          {id, name, name, id == kCoach ? AccountRole::Organiser : AccountRole::Contestant, id});
      if (id <= kCy) changes.participants.push_back({"cup", id, true});
    }
    for (const char* id : {"a", "b"}) {
      changes.problems.push_back(
          {.id = id, .version = "v1", .searchable = true, .editorials = {Document()}});
    }
    changes.contests = {{.id = "cup",
                         .name = "Cup",
                         .start = kCupStart,
                         .duration = minutes(300),
                         .freeze = minutes(60),
                         .problems = {{"A", "a"}, {"B", "b"}}}};
    apply_changes(records, changes);
  }

  Contest& contest() { return records.contests.at("cup"); }
  Viewpoint view(Id viewer, Millis time) const { return {records, viewer, kCupStart + time}; }

  /// Returns its judging, for the caller to add scores to.
  Judging& submit(Id account, const std::string& problem, Millis time,
                  std::optional<Verdict> verdict, SubmissionMode mode = SubmissionMode::Contest) {
    const Id id = next_id(records.submissions);
    const Id judging = next_id(records.judgings);
    apply_changes(
        records,
        {.submissions = {{id, "cup", problem, account, kCupStart + time, mode}},
         .judgings = {
             {.id = judging, .submission_id = id, .problem_version = "v1", .verdict = verdict}}});
    return records.judgings.at(judging);
  }

  Standings standings(const StandingsOptions& options = {}) {
    return compute_standings(records, contest(), options);
  }

  Records records;
};

inline StandingsRow row_of(const Standings& standings, Id account) {
  for (const StandingsRow& row : standings.rows) {
    if (row.team_id == account) return row;
  }
  throw std::out_of_range("the account has no row");
}

/// Absent if nothing is refused.
inline std::optional<Because> refusal_of(const std::function<void()>& attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal.reason;
  }
}

}  // namespace gavel::testing
