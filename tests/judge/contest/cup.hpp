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

/// Keeps submissions where a test can change their verdicts.
struct MemoryHistory : History {
  std::vector<SubmissionRecord> submissions(const SubmissionQuery& query) const override {
    std::vector<SubmissionRecord> found;
    for (auto [id, each] : all_submissions) {
      for (const Judging& judging : judgings({.submission_id = id})) {
        if (judging.current) each.judging = judging;
      }
      if (fits(query.id, id) && fits(query.contest_id, each.contest_id) &&
          fits(query.team_id, each.team_id) && fits(query.account_id, each.account_id) &&
          fits(query.problem_id, each.problem_id) && fits(query.verdict, each.judging.verdict) &&
          !(query.unjudged && each.judging.verdict) &&
          !(query.without_jury && each.mode == SubmissionMode::Jury)) {
        found.insert(query.newest_first ? found.begin() : found.end(), each);
      }
    }
    return found;
  }
  std::vector<Judging> judgings(const JudgingQuery& query) const override {
    std::vector<Judging> found;
    for (const auto& [id, each] : all_judgings) {
      if (fits(query.id, id) && fits(query.submission_id, each.submission_id) &&
          fits(query.rejudge_id, each.rejudge_id)) {
        found.push_back(each);
      }
    }
    return found;
  }
  // The store's tests cover these two.
  RejudgeProgress progress_of(Id /*rejudge_id*/) const override { return {}; }
  std::vector<ChangedJudging> changed_by(Id /*rejudge_id*/) const override { return {}; }
  std::vector<GhostSubmission> ghost_submissions(const std::string& /*contest_id*/) const override {
    return ghosts;
  }

  template <typename Value>
  static bool fits(const Value& wanted, const Value& value) {
    return wanted == Value() || wanted == value;
  }

  std::map<Id, SubmissionRecord> all_submissions;
  std::map<Id, Judging> all_judgings;
  std::vector<GhostSubmission> ghosts;
};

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
      changes.problems.push_back({.id = id,
                                  .readiness = Readiness::Ready,
                                  .version = "v1",
                                  .searchable = true,
                                  .editorials = {Document()}});
    }
    changes.contests = {{.id = "cup",
                         .name = "Cup",
                         .start = kCupStart,
                         .duration = minutes(300),
                         .freeze = minutes(60),
                         .problems = {{"A", "a"}, {"B", "b"}}}};
    apply(changes);
  }

  void apply(const Changes& changes) {
    for (const auto& each : changes.submissions) history->all_submissions[each.id] = each;
    for (const auto& each : changes.judgings) history->all_judgings[each.id] = each;
    apply_changes(records, changes);
  }

  Contest& contest() { return records.contests.at("cup"); }
  Viewpoint view(Id viewer, Millis time) const { return {records, viewer, kCupStart + time}; }

  /// Returns its judging, for the caller to add scores to.
  Judging& submit(Id account, const std::string& problem, Millis time,
                  std::optional<Verdict> verdict, SubmissionMode mode = SubmissionMode::Contest) {
    const Id id = records.last_submission + 1;
    const Id judging = records.last_judging + 1;
    apply({.submissions = {{id, "cup", problem, account, kCupStart + time, mode, {}, account}},
           .judgings = {
               {.id = judging, .submission_id = id, .problem_version = "v1", .verdict = verdict}}});
    return history->all_judgings.at(judging);
  }

  Standings standings(const StandingsOptions& options = {}) {
    return compute_standings(records, contest(), options);
  }

  std::shared_ptr<MemoryHistory> history = std::make_shared<MemoryHistory>();
  Records records{.history = history.get()};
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
