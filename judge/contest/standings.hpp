#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/contest/records.hpp"

namespace gavel {

/// What a problem without scores is worth under IOI rules.
inline constexpr double kPassFailScore = 100;

/// One team on one problem. Nothing after the first accepted submission counts under ICPC rules.
struct StandingsCell {
  int tries = 0;    ///< Judged submissions, the accepted one included, without compile errors.
  int judged = 0;   ///< The same, with compile errors.
  int pending = 0;  ///< Unjudged, frozen, or ended in a judge error.
  bool solved = false;
  /// The minute of the solve or of the last gain in score, rounded down. Absent in practice.
  std::optional<int> minute;
  double score = 0;  ///< Under IOI rules.
  /// The team's earliest submission that was accepted, or may yet be: its time on the team's own
  /// clock, its id, and whether it was accepted. The id is 0 if there is none.
  Millis claim_time{};
  Id claim_id = 0;
  bool claim_solves = false;
  /// In homework: the one submission that gives the score, or 0, and how late that was.
  Id counted_id = 0;
  Millis lateness{};
};

struct StandingsRow {
  int rank = 0;    ///< Teams that are level share one: 1, 2, 2, 4. A guest has 0.
  Id team_id = 0;  ///< Negative for a ghost, and for a team whose name is withheld.
  bool is_virtual = false;
  int solved = 0;
  int penalty = 0;  ///< In minutes.
  double score = 0;
  std::optional<int> last_minute;  ///< The latest of its cells'.
  std::string name;
  /// By column, for the problems that the team has tried. Copies of a row share them.
  std::shared_ptr<const std::map<std::size_t, StandingsCell>> cells;

  bool guest = false;
  bool ghost = false;

  /// Blank for a problem that the team has not tried.
  const StandingsCell& cell(std::size_t column) const;
};

struct StandingsColumn {
  std::string label;
  std::string problem_id;
  int solved_by = 0;
  /// The team that solved it first; 0 while an earlier submission is pending, and in practice.
  Id first = 0;
};

struct Standings {
  bool frozen = false;
  std::vector<StandingsColumn> columns;  ///< None while the problems are hidden.
  std::vector<StandingsRow> rows;        ///< By rank, then by name.
  std::uint64_t digest = 0;              ///< Of the rows. It differs if what they show differs.
};

struct StandingsOptions {
  /// Submissions from the freeze on count as pending.
  bool frozen = false;
  /// Adds this team's virtual run and the ghosts, and leaves out what others submitted later than
  /// `elapsed`.
  Id virtual_team = 0;
  Millis elapsed{};
  /// By submission: a judging to take in place of its current one.
  std::map<Id, Judging> replacements;
  std::string group;  ///< Ranks only the teams of this group; empty for all.
  bool hides_problems = false;
};

/// Computes the standings afresh from the submissions and their judgings.
Standings compute_standings(const Records& records, const Contest& contest,
                            const StandingsOptions& options = {});

/// Computes the rows of these teams afresh, and leaves the others as they are. Those must come from
/// the same options, and from settings for which `keeps_rows` holds.
void update_standings(Standings& standings, const Records& records, const Contest& contest,
                      const StandingsOptions& options, const std::vector<Id>& teams);

/// How long after it was due for its team the submission came; zero if it was on time.
Millis lateness_of(const Contest& homework, const SubmissionRecord& submission);
/// The homework's penalty, or else the problem's own.
std::optional<LatePenalty> late_penalty_of(const Contest& homework, const LibraryProblem& problem);
/// The share of its score that homework loses by being this late.
double late_share(const Contest& homework, const LibraryProblem& problem, Millis lateness);

/// Whether rows that were computed under the settings `before` are still right for the contest.
bool keeps_rows(const Records& records, const ContestSettings& before, const Contest& contest);

/// The judging's score under IOI rules. On a problem without scores, an accepted submission gets
/// `kPassFailScore`.
double ioi_score(const Judging& judging);
/// The most that `ioi_score` can be on this problem; absent if it has no bound.
std::optional<double> most_ioi_score(const LibraryProblem& problem);

/// Whether the submission counts in the contest's own standings: a contestant made it while the
/// contest was open to their team.
bool counts_in(const Contest& contest, const SubmissionRecord& submission);

/// The groups whose scores add up to the problem's, so that a team may keep its best on each.
/// Empty if its score is not such a sum.
std::vector<std::string> subtasks_of(const Problem& problem);

}  // namespace gavel
