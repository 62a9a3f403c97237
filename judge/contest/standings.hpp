#pragma once

#include <map>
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
  bool first = false;  ///< Nobody solved it earlier, and no earlier submission is pending.
  /// The minute of the solve or of the last gain in score, rounded down. Absent in practice.
  std::optional<int> minute;
  double score = 0;  ///< Under IOI rules.
};

struct StandingsRow {
  int rank = 0;  ///< Teams that are level share one: 1, 2, 2, 4.
  Id team_id = 0;
  bool is_virtual = false;
  int solved = 0;
  int penalty = 0;  ///< In minutes.
  double score = 0;
  std::optional<int> last_minute;    ///< The latest of its cells'.
  std::vector<StandingsCell> cells;  ///< One for each of the contest's problems.
};

struct Standings {
  bool frozen = false;
  std::vector<StandingsRow> rows;  ///< By rank, then by name.
};

struct StandingsOptions {
  /// Submissions from the freeze on count as pending.
  bool frozen = false;
  /// Adds this team's virtual run, and leaves out what others submitted later than `elapsed`.
  Id virtual_team = 0;
  Millis elapsed{};
  /// By submission: a judging to take in place of its current one.
  std::map<Id, Id> replacements;
  std::string group;  ///< Ranks only the teams of this group; empty for all.
};

/// Computes the standings afresh from the submissions and their judgings.
Standings compute_standings(const Records& records, const Contest& contest,
                            const StandingsOptions& options = {});

/// The judging's score under IOI rules. On a problem without scores, an accepted submission gets
/// `kPassFailScore`.
double ioi_score(const Judging& judging);

/// Whether the submission counts in the contest's own standings: a contestant made it while the
/// contest was open.
bool counts_in(const ContestSettings& contest, const SubmissionRecord& submission);

/// The groups whose scores add up to the problem's, so that a team may keep its best on each.
/// Empty if its score is not such a sum.
std::vector<std::string> subtasks_of(const Problem& problem);

}  // namespace gavel
