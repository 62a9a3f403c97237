#include "judge/contest/standings.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include <unicode/ucol.h>

namespace gavel {
namespace {

/// A submission as the standings see it.
struct Attempt {
  Millis time{};  ///< On its team's own clock.
  std::size_t row = 0;
  std::size_t column = 0;
  const Judging* judging = nullptr;  ///< Null while pending.
};

/// Sums of scores that differ only by rounding must be level.
double rounded_score(double score) { return std::round(score * 1e6) / 1e6; }

/// A team's best results on one problem under IOI rules.
class BestScores {
 public:
  /// Returns the team's score with this judging.
  double add(const Judging& judging, const std::vector<std::string>& subtasks) {
    const double whole = ioi_score(judging);
    best_ = std::max(best_, whole);
    if (const auto parts = parts_of(judging, whole, subtasks)) {
      std::vector<double>& best_parts = best_parts_[subtasks];
      best_parts.resize(parts->size());
      for (std::size_t i = 0; i < parts->size(); ++i) {
        best_parts[i] = std::max(best_parts[i], (*parts)[i]);
      }
      best_ = std::max(best_, std::accumulate(best_parts.begin(), best_parts.end(), 0.0));
    }
    return rounded_score(best_);
  }

 private:
  /// Each subtask's score, and last what lies outside them. Absent if it counts only as a whole.
  static std::optional<std::vector<double>> parts_of(const Judging& judging, double whole,
                                                     const std::vector<std::string>& subtasks) {
    std::vector<double> parts;
    for (const std::string& name : subtasks) {
      const auto group = std::ranges::find(judging.groups, name, &GroupResult::name);
      if (group == judging.groups.end()) return std::nullopt;
      parts.push_back(group->score);
      whole -= group->score;
    }
    if (rounded_score(whole) < 0) return std::nullopt;
    parts.push_back(whole);
    return parts;
  }

  double best_ = 0;
  /// By the subtasks' names: versions of the problem that differ in them do not combine.
  std::map<std::vector<std::string>, std::vector<double>> best_parts_;
};

/// By the Unicode Collation Algorithm, as the Contest API asks.
bool name_precedes(const std::string& left, const std::string& right) {
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<UCollator, void (*)(UCollator*)> collator(
      ucol_open("en_US", &status), ucol_close);
  return ucol_strcollUTF8(collator.get(), left.c_str(), -1, right.c_str(), -1, &status) ==
         UCOL_LESS;
}

class StandingsBuilder {
 public:
  StandingsBuilder(const Records& records, const Contest& contest, const StandingsOptions& options)
      : records_(records), contest_(contest), options_(options) {}

  Standings build() && {
    add_rows();
    claimed_.resize(contest_.problems.size());
    for (const Attempt& attempt : attempts()) score(attempt);
    for (StandingsRow& row : rows_) add_up(row);
    rank();
    return {.frozen = options_.frozen, .rows = std::move(rows_)};
  }

 private:
  void add_rows() {
    for (const auto& [team, participant] : contest_.participants) {
      const bool is_virtual = team == options_.virtual_team;
      if (!participant.is_ranked() && !is_virtual) continue;
      if (!options_.group.empty() && !participant.groups.contains(options_.group)) continue;
      row_of_[team] = rows_.size();
      rows_.push_back({.team_id = team,
                       .is_virtual = is_virtual,
                       .cells = std::vector<StandingsCell>(contest_.problems.size())});
    }
  }

  /// Absent if it has no place on this board.
  std::optional<Millis> time_of(const SubmissionRecord& submission) const {
    if (submission.team_id == options_.virtual_team) {
      if (submission.mode != SubmissionMode::Virtual) return std::nullopt;
      return submission.time - *contest_.participants.at(submission.team_id).virtual_start;
    }
    if (!counts_in(contest_, submission)) return std::nullopt;
    const Millis time = submission.time - contest_.start.value_or(Moment());
    if (options_.virtual_team != 0 && time > options_.elapsed) return std::nullopt;
    return time;
  }

  const Judging* visible_judging(const SubmissionRecord& submission) const {
    if (options_.frozen && submission.mode != SubmissionMode::Virtual &&
        submission.time >= freeze_of(contest_).value_or(Moment::max())) {
      return nullptr;
    }
    const auto replacement = options_.replacements.find(submission.id);
    const Judging& judging = replacement == options_.replacements.end()
                                 ? records_.judging_of(submission)
                                 : records_.judgings.at(replacement->second);
    return judging.verdict.value_or(Verdict::JE) == Verdict::JE ? nullptr : &judging;
  }

  std::vector<Attempt> attempts() const {
    std::unordered_map<std::string_view, std::size_t> column_of;
    for (std::size_t i = 0; i < contest_.problems.size(); ++i) {
      column_of[contest_.problems[i].problem_id] = i;
    }
    std::vector<Attempt> all;
    for (const Id id : contest_.submissions) {
      const SubmissionRecord& submission = records_.submissions.at(id);
      const auto time = time_of(submission);
      const auto row = row_of_.find(submission.team_id);
      const auto column = column_of.find(submission.problem_id);
      if (!time || row == row_of_.end() || column == column_of.end()) continue;
      all.push_back({*time, row->second, column->second, visible_judging(submission)});
    }
    if (options_.virtual_team != 0) std::ranges::stable_sort(all, {}, &Attempt::time);
    return all;
  }

  void score(const Attempt& attempt) {
    StandingsCell& cell = rows_[attempt.row].cells[attempt.column];
    if (cell.solved && contest_.rules == Rules::Icpc) return;
    if (attempt.judging == nullptr) {
      ++cell.pending;
      claimed_[attempt.column] = true;
      return;
    }
    ++cell.judged;
    if (attempt.judging->verdict == Verdict::CE) return;
    ++cell.tries;
    const bool solves = attempt.judging->verdict == Verdict::AC && !cell.solved;
    if (solves) {
      cell.solved = true;
      cell.first = !claimed_[attempt.column] && !contest_.practice;
      claimed_[attempt.column] = true;
    }
    const bool gains = contest_.rules == Rules::Ioi ? raise_score(cell, attempt) : solves;
    if (gains && !contest_.practice) {
      cell.minute =
          static_cast<int>(std::chrono::floor<std::chrono::minutes>(attempt.time).count());
    }
  }

  bool raise_score(StandingsCell& cell, const Attempt& attempt) {
    const auto& problem = records_.problems.at(contest_.problems[attempt.column].problem_id);
    const auto earlier = problem.earlier_subtasks.find(attempt.judging->problem_version);
    const double total = best_[{attempt.row, attempt.column}].add(
        *attempt.judging,
        earlier == problem.earlier_subtasks.end() ? problem.subtasks : earlier->second);
    return total > std::exchange(cell.score, total);
  }

  void add_up(StandingsRow& row) const {
    for (const StandingsCell& cell : row.cells) {
      row.solved += cell.solved ? 1 : 0;
      row.score = rounded_score(row.score + cell.score);
      row.last_minute = std::max(row.last_minute, cell.minute);
      if (contest_.rules == Rules::Icpc && cell.minute) {
        row.penalty += *cell.minute + (cell.tries - 1) * contest_.penalty_minutes;
      }
    }
  }

  /// Less is better.
  std::tuple<double, int, int> merit(const StandingsRow& row) const {
    if (contest_.rules == Rules::Ioi) return {-row.score, 0, 0};
    return {-row.solved, row.penalty, row.last_minute.value_or(0)};
  }

  void rank() {
    std::ranges::stable_sort(rows_, [&](const StandingsRow& left, const StandingsRow& right) {
      if (merit(left) != merit(right)) return merit(left) < merit(right);
      return name_precedes(records_.teams.at(left.team_id).name,
                           records_.teams.at(right.team_id).name);
    });
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const bool level = i > 0 && merit(rows_[i]) == merit(rows_[i - 1]);
      rows_[i].rank = level ? rows_[i - 1].rank : static_cast<int>(i) + 1;
    }
  }

  const Records& records_;
  const Contest& contest_;
  const StandingsOptions& options_;
  std::vector<StandingsRow> rows_;
  std::unordered_map<Id, std::size_t> row_of_;
  /// By problem: an earlier submission was accepted, or may yet be.
  std::vector<bool> claimed_;
  std::map<std::pair<std::size_t, std::size_t>, BestScores> best_;
};

bool adds_up(const Group& group) {
  if (group.aggregation != Aggregation::Grader) return group.aggregation == Aggregation::Sum;
  return !group.legacy.custom && std::ranges::none_of(group.legacy.flags, [](const auto& flag) {
    return flag == "avg" || flag == "min" || flag == "max";
  });
}

}  // namespace

Standings compute_standings(const Records& records, const Contest& contest,
                            const StandingsOptions& options) {
  return StandingsBuilder(records, contest, options).build();
}

double ioi_score(const Judging& judging) {
  return judging.score.value_or(judging.verdict == Verdict::AC ? kPassFailScore : 0);
}

bool counts_in(const ContestSettings& contest, const SubmissionRecord& submission) {
  if (contest.practice) return submission.mode == SubmissionMode::Practice;
  return submission.mode == SubmissionMode::Contest &&
         phase_of(contest, submission.time) == ContestPhase::Running;
}

std::vector<std::string> subtasks_of(const Problem& problem) {
  if (!problem.scored || problem.groups.empty() || !adds_up(problem.groups.front())) return {};
  const auto secret = std::ranges::find(problem.groups, "secret", &Group::name);
  if (secret != problem.groups.end() && !adds_up(*secret)) return {};
  const std::string parent = secret == problem.groups.end() ? "" : secret->name;
  std::vector<std::string> names;
  for (const Group& group : problem.groups) {
    if (!group.name.empty() && group.parent == parent) names.push_back(group.name);
  }
  return names;
}

}  // namespace gavel
