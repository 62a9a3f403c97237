#include "judge/contest/standings.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <tuple>

#include <boost/container_hash/hash.hpp>

#include "judge/contest/names.hpp"
#include "judge/model/gradebook.hpp"

namespace gavel {
namespace {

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

/// Computes one team's row, without its rank.
class RowBuilder {
 public:
  RowBuilder(const Records& records, const Contest& contest, const StandingsOptions& options)
      : records_(records), contest_(contest), options_(options) {}

  StandingsRow build(Id team_id) && {
    const auto detail =
        contest_.rules == Rules::Ioi ? SubmissionDetail::Judging : SubmissionDetail::Verdict;
    for (const SubmissionRecord& submission :
         records_.history->submissions({.contest_id = contest_.id,
                                        .team_id = team_id,
                                        .before = records_.last_submission + 1,
                                        .detail = detail})) {
      add(submission);
    }
    const bool is_virtual = team_id == options_.virtual_team;
    return added_up({.team_id = team_id,
                     .is_virtual = is_virtual,
                     .name = records_.teams.at(team_id).name,
                     .guest = !is_virtual && contest_.participants.at(team_id).guest});
  }

  /// `submissions` are those of one ghost.
  StandingsRow build_ghost(std::span<const GhostSubmission> submissions) && {
    const Id team_id = -submissions.front().team;
    for (const GhostSubmission& each : submissions) {
      add({.id = team_id,
           .problem_id = each.problem_id,
           .team_id = team_id,
           .time = contest_.start.value_or(Moment()) + each.time,
           .judging = {.verdict = each.verdict, .score = each.score}});
    }
    return added_up({.team_id = team_id, .name = submissions.front().team_name, .ghost = true});
  }

 private:
  void add(const SubmissionRecord& submission) {
    const auto time = time_of(submission);
    const auto column = contest_.columns.find(submission.problem_id);
    if (!time || column == contest_.columns.end()) return;
    if (contest_.homework) return mark(submission, column->second);
    score(submission, *time, column->second);
  }

  /// On its team's own clock. Absent if it has no place on this board.
  std::optional<Millis> time_of(const SubmissionRecord& submission) const {
    if (options_.hides_problems) return std::nullopt;
    if (submission.team_id == options_.virtual_team) {
      if (submission.mode != SubmissionMode::Virtual) return std::nullopt;
      return submission.time - *contest_.participants.at(submission.team_id).virtual_start;
    }
    if (!counts_in(contest_, submission)) return std::nullopt;
    const Millis time = submission.time - contest_.start.value_or(Moment());
    if (options_.virtual_team != 0 && time > options_.elapsed) return std::nullopt;
    return time;
  }

  /// Null while it is pending.
  const Judging* visible_judging(const SubmissionRecord& submission) const {
    if (options_.frozen && submission.mode != SubmissionMode::Virtual &&
        submission.time >= freeze_of(contest_).value_or(Moment::max())) {
      return nullptr;
    }
    const auto replacement = options_.replacements.find(submission.id);
    const Judging& judging =
        replacement == options_.replacements.end() ? submission.judging : replacement->second;
    return judging.verdict.value_or(Verdict::JE) == Verdict::JE ? nullptr : &judging;
  }

  void score(const SubmissionRecord& submission, Millis time, std::size_t column) {
    StandingsCell& cell = cells_[column];
    if (cell.solved && contest_.rules == Rules::Icpc) return;
    const Judging* judging = visible_judging(submission);
    const bool is_try = judging != nullptr && judging->verdict != Verdict::CE;
    const bool raises = is_try && contest_.rules == Rules::Ioi && raise_score(column, *judging);
    // Subtasks from several submissions may add up to all the points, with none of them accepted.
    const bool completes =
        raises && judging->max_score && cell.score >= rounded_score(*judging->max_score);
    const bool solves = is_try && !cell.solved && (judging->verdict == Verdict::AC || completes);
    if (cell.claim_id == 0 && (solves || judging == nullptr)) {
      cell.claim_time = time;
      cell.claim_id = submission.id;
      cell.claim_solves = solves;
    }
    ++(judging == nullptr ? cell.pending : cell.judged);
    if (!is_try) return;
    ++cell.tries;
    cell.solved = cell.solved || solves;
    const bool gains = contest_.rules == Rules::Ioi ? raises : solves;
    if (gains && !contest_.practice) {
      cell.minute = static_cast<int>(std::chrono::floor<std::chrono::minutes>(time).count());
    }
  }

  /// Homework keeps the best single submission. Of equal ones, that is the first accepted one, or
  /// else the latest that compiled and was on time.
  void mark(const SubmissionRecord& submission, std::size_t column) {
    StandingsCell& cell = cells_[column];
    const Judging* judging = visible_judging(submission);
    ++(judging == nullptr ? cell.pending : cell.judged);
    if (judging == nullptr) return;
    const Millis lateness = lateness_of(contest_, submission);
    const double share =
        late_share(contest_, records_.problems.at(submission.problem_id), lateness);
    const double score = to_hundredths(std::max(0.0, ioi_score(*judging)) * (1 - share));
    const bool compiles = judging->verdict != Verdict::CE;
    const bool turns_late =
        cell.counted_id != 0 && cell.lateness == Millis() && lateness > Millis();
    const bool wins_tie = !cell.solved && !turns_late && (compiles || cell.tries == 0);
    if (score > cell.score || (score == cell.score && wins_tie)) {
      cell.score = score;
      cell.counted_id = submission.id;
      cell.lateness = lateness;
    }
    cell.tries += compiles ? 1 : 0;
    cell.solved = cell.solved || judging->verdict == Verdict::AC;
  }

  bool raise_score(std::size_t column, const Judging& judging) {
    const auto& problem = records_.problems.at(contest_.problems[column].problem_id);
    const auto earlier = problem.earlier_subtasks.find(judging.problem_version);
    const double total = best_[column].add(
        judging, earlier == problem.earlier_subtasks.end() ? problem.subtasks : earlier->second);
    return total > std::exchange(cells_[column].score, total);
  }

  StandingsRow added_up(StandingsRow row) {
    for (const auto& [column, cell] : cells_) {
      row.solved += cell.solved ? 1 : 0;
      row.score = rounded_score(row.score + cell.score);
      row.last_minute = std::max(row.last_minute, cell.minute);
      if (contest_.rules == Rules::Icpc && cell.minute) {
        row.penalty += *cell.minute + (cell.tries - 1) * contest_.penalty_minutes;
      }
    }
    row.cells = std::make_shared<const std::map<std::size_t, StandingsCell>>(std::move(cells_));
    return row;
  }

  const Records& records_;
  const Contest& contest_;
  const StandingsOptions& options_;
  std::map<std::size_t, StandingsCell> cells_;
  std::map<std::size_t, BestScores> best_;
};

bool has_row(const Contest& contest, const StandingsOptions& options, Id team_id) {
  const auto found = contest.participants.find(team_id);
  return found != contest.participants.end() &&
         (found->second.is_shown() || team_id == options.virtual_team) &&
         (options.group.empty() || found->second.groups.contains(options.group));
}

/// Less is better.
std::tuple<double, int, int> merit(Rules rules, const StandingsRow& row) {
  if (rules == Rules::Ioi) return {-row.score, 0, 0};
  return {-row.solved, row.penalty, row.last_minute.value_or(0)};
}

/// Adds a row to the columns' counts and to the digest, or takes it out again.
void count_row(Standings& standings, const StandingsRow& row, int sign) {
  std::size_t digest = boost::hash_value(std::tie(row.team_id, row.name, row.penalty, row.guest));
  for (const auto& [column, cell] : *row.cells) {
    standings.columns.at(column).solved_by += cell.solved ? sign : 0;
    boost::hash_combine(digest, std::tuple(column, cell.tries, cell.pending, cell.solved,
                                           cell.minute.value_or(-1), cell.score));
  }
  standings.digest ^= digest;
}

void find_first_solves(Standings& standings) {
  std::vector<std::pair<Millis, Id>> earliest(standings.columns.size(), {Millis::max(), 0});
  for (StandingsColumn& column : standings.columns) column.first = 0;
  for (const StandingsRow& row : standings.rows) {
    if (row.guest) continue;
    for (const auto& [column, cell] : *row.cells) {
      const std::pair claim(cell.claim_time, cell.claim_id);
      if (cell.claim_id == 0 || claim > earliest[column]) continue;
      earliest[column] = claim;
      standings.columns[column].first = cell.claim_solves ? row.team_id : 0;
    }
  }
}

void insert_row(Standings& standings, Rules rules, StandingsRow row) {
  const auto precedes = [&](const StandingsRow& left, const StandingsRow& right) {
    const auto order = merit(rules, left) <=> merit(rules, right);
    if (std::is_neq(order)) return std::is_lt(order);
    if (collates_before(left.name, right.name)) return true;
    return !collates_before(right.name, left.name) && left.team_id < right.team_id;
  };
  count_row(standings, row, 1);
  const auto place = std::ranges::upper_bound(standings.rows, row, precedes);
  standings.rows.insert(place, std::move(row));
}

void rank_rows(Standings& standings, Rules rules) {
  const StandingsRow* above = nullptr;
  int count = 0;
  for (StandingsRow& row : standings.rows) {
    if (row.guest) continue;
    ++count;
    row.rank = above != nullptr && merit(rules, row) == merit(rules, *above) ? above->rank : count;
    above = &row;
  }
}

void add_columns(Standings& standings, const Contest& contest, const StandingsOptions& options) {
  while (!options.hides_problems && standings.columns.size() < contest.problems.size()) {
    const ContestProblem& problem = contest.problems[standings.columns.size()];
    standings.columns.push_back({problem.label, problem.problem_id});
  }
}

void add_ghosts(Standings& standings, const Records& records, const Contest& contest,
                const StandingsOptions& options) {
  add_columns(standings, contest, options);
  const std::vector<GhostSubmission> all = records.history->ghost_submissions(contest.id);
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::ranges::upper_bound(all, first->team, {}, &GhostSubmission::team);
    insert_row(standings, contest.rules,
               RowBuilder(records, contest, options).build_ghost({first, end}));
    first = end;
  }
}

bool adds_up(const Group& group) {
  if (group.aggregation != Aggregation::Grader) return group.aggregation == Aggregation::Sum;
  return !group.legacy.custom && std::ranges::none_of(group.legacy.flags, [](const auto& flag) {
    return flag == "avg" || flag == "min" || flag == "max";
  });
}

}  // namespace

const StandingsCell& StandingsRow::cell(std::size_t column) const {
  static const StandingsCell blank;
  const auto found = cells->find(column);
  return found == cells->end() ? blank : found->second;
}

Standings compute_standings(const Records& records, const Contest& contest,
                            const StandingsOptions& options) {
  std::vector<Id> teams;
  for (const auto& [team_id, participant] : contest.participants) teams.push_back(team_id);
  Standings standings;
  if (options.virtual_team != 0 && contest.ghost_count > 0) {
    add_ghosts(standings, records, contest, options);
  }
  update_standings(standings, records, contest, options, teams);
  return standings;
}

void update_standings(Standings& standings, const Records& records, const Contest& contest,
                      const StandingsOptions& options, const std::vector<Id>& teams) {
  standings.frozen = options.frozen;
  add_columns(standings, contest, options);
  std::vector<StandingsRow>& rows = standings.rows;
  for (const Id team_id : teams) {
    const auto old = std::ranges::find(rows, team_id, &StandingsRow::team_id);
    if (old != rows.end()) {
      count_row(standings, *old, -1);
      rows.erase(old);
    }
    if (!has_row(contest, options, team_id)) continue;
    insert_row(standings, contest.rules, RowBuilder(records, contest, options).build(team_id));
  }
  rank_rows(standings, contest.rules);
  if (!contest.practice) find_first_solves(standings);
}

Millis lateness_of(const Contest& homework, const SubmissionRecord& submission) {
  const Moment due = due_time(homework) + extension_of(homework, submission.team_id);
  return std::max(submission.time - due, Millis());
}

std::optional<LatePenalty> late_penalty_of(const Contest& homework, const LibraryProblem& problem) {
  return homework.late_penalty ? homework.late_penalty : problem.late_penalty;
}

double late_share(const Contest& homework, const LibraryProblem& problem, Millis lateness) {
  const std::optional<LatePenalty> penalty = late_penalty_of(homework, problem);
  return penalty ? share_lost(*penalty, lateness) : 0;
}

bool keeps_rows(const Records& records, const ContestSettings& before, const Contest& contest) {
  const auto scoring = [](const ContestSettings& each) {
    return std::tie(each.rules, each.practice, each.start, each.duration, each.freeze,
                    each.penalty_minutes, each.homework, each.late_window, each.late_penalty);
  };
  const auto [old, added] = std::ranges::mismatch(before.problems, contest.problems);
  return scoring(before) == scoring(contest) && before.is_exam() == contest.is_exam() &&
         old == before.problems.end() &&
         std::none_of(added, contest.problems.end(), [&](const ContestProblem& each) {
           return records.history->has_submission(
               {.contest_id = contest.id, .problem_id = each.problem_id});
         });
}

double ioi_score(const Judging& judging) {
  return judging.score.value_or(judging.verdict == Verdict::AC ? kPassFailScore : 0);
}

std::optional<double> most_ioi_score(const LibraryProblem& problem) {
  return problem.scored ? problem.max_score : kPassFailScore;
}

bool counts_in(const Contest& contest, const SubmissionRecord& submission) {
  if (contest.practice) return submission.mode == SubmissionMode::Practice;
  // An extension may be granted after the work has come in. But work that came after an exam's end
  // may have come from anywhere.
  const bool may_count =
      submission.mode == SubmissionMode::Contest ||
      (contest.homework && !contest.is_exam() && submission.mode == SubmissionMode::Upsolve);
  return may_count && phase_with(contest, extension_of(contest, submission.team_id),
                                 submission.time) == ContestPhase::Running;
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
