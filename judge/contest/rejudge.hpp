#pragma once

#include <vector>

#include "judge/contest/standings.hpp"

// A rejudge gives submissions new judgings beside their current ones, and changes nothing until it
// is applied. The functions that return `Changes` may throw a Refusal.

namespace gavel {

/// Opens a new judging, on the problem's latest version, for each judged submission that matches
/// `wanted`. A contest may have only one undecided rejudge. Once it is finalized, the submissions
/// that count in it cannot be rejudged.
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
