#pragma once

#include <vector>

#include "judge/contest/standings.hpp"

// A rejudge judges submissions again beside their current judgings, and changes nothing until it is
// applied. What makes changes here may throw a Refusal.

namespace gavel {

/// New judgings, with the problems' latest versions, of the judged submissions that fit. A contest
/// has one undecided rejudge at a time, and none of what counts once it is finalized.
Changes begin_rejudge(const Records& records, Rejudge wanted, Moment now);
Changes apply_rejudge(const Records& records, const Rejudge& rejudge);
Changes drop_rejudge(const Records& records, const Rejudge& rejudge);

std::size_t finished_judgings(const Records& records, const Rejudge& rejudge);

struct RejudgePreview {
  struct Move {
    StandingsRow before;
    StandingsRow after;
  };
  /// The new judgings whose verdict or score differs from the current one's.
  std::vector<const Judging*> changes;
  /// The teams whose rank or result differs on the unfrozen standings, by their new rank.
  std::vector<Move> moves;
};

/// What applying the judgings that are finished would change. Empty once it is decided.
RejudgePreview preview_rejudge(const Records& records, const Rejudge& rejudge);

}  // namespace gavel
