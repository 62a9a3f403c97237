#include "judge/contest/rejudge.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "judge/base/refusal.hpp"

namespace gavel {
namespace {

/// Whatever its verdict.
bool is_selected(const Contest& contest, const Rejudge& rejudge,
                 const SubmissionRecord& submission) {
  return (rejudge.problem_id.empty() || submission.problem_id == rejudge.problem_id) &&
         (rejudge.submission_id == 0 || submission.id == rejudge.submission_id) &&
         find_problem(contest, submission.problem_id) != nullptr &&
         !(contest.finalized && counts_in(contest, submission));
}

Changes decided(Rejudge rejudge, RejudgeState state) {
  if (rejudge.state != RejudgeState::Undecided) {
    throw Refusal(Because::Conflict, "This rejudge is already decided.");
  }
  rejudge.state = state;
  return {.rejudges = {std::move(rejudge)}};
}

}  // namespace

Changes begin_rejudge(const Records& records, Rejudge wanted, Moment now) {
  for (const auto& [id, other] : records.rejudges) {
    if (other.contest_id == wanted.contest_id && other.state == RejudgeState::Undecided) {
      throw Refusal(Because::Conflict, fmt::format("Apply or drop rejudge {} first.", id));
    }
  }
  wanted.id = next_id(records.rejudges);
  wanted.time = now;
  const Contest& contest = records.contests.at(wanted.contest_id);
  Changes changes{.rejudges = {wanted}};
  Id judging_id = next_id(records.judgings);
  for (const Id id : contest.submissions) {
    const SubmissionRecord& submission = records.submissions.at(id);
    if (!is_selected(contest, wanted, submission)) continue;
    const Judging& current = records.judging_of(submission);
    const std::string& version = records.problems.at(submission.problem_id).version;
    if (!current.verdict && current.problem_version != version) {
      throw Refusal(Because::Conflict,
                    fmt::format("Submission {} is still being judged on the problem's earlier "
                                "version. Wait for its verdict, or the rejudge would miss it.",
                                id));
    }
    if (!current.verdict || (wanted.verdict && current.verdict != wanted.verdict)) continue;
    changes.judgings.push_back({.id = judging_id++,
                                .submission_id = id,
                                .rejudge_id = wanted.id,
                                .current = false,
                                .problem_version = version});
  }
  if (changes.judgings.empty()) {
    throw Refusal(Because::Conflict, contest.finalized
                                         ? "The contest is finalized, and nothing else matches."
                                         : "No judged submission matches.");
  }
  return changes;
}

Changes apply_rejudge(const Records& records, const Rejudge& rejudge) {
  Changes changes = decided(rejudge, RejudgeState::Applied);
  for (const Id id : rejudge.judgings) {
    const Judging& successor = records.judgings.at(id);
    if (successor.is_open()) throw Refusal(Because::Conflict, "The rejudge is not finished.");
    const SubmissionRecord& submission = records.submissions.at(successor.submission_id);
    changes.judgings.emplace_back(records.judging_of(submission)).current = false;
    changes.judgings.emplace_back(successor).current = true;
  }
  return changes;
}

Changes drop_rejudge(const Records& records, const Rejudge& rejudge) {
  Changes changes = decided(rejudge, RejudgeState::Dropped);
  for (const Id id : rejudge.judgings) {
    changes.judgings.emplace_back(records.judgings.at(id)).dropped = true;
  }
  return changes;
}

std::size_t finished_judgings(const Records& records, const Rejudge& rejudge) {
  return std::ranges::count_if(rejudge.judgings,
                               [&](Id id) { return records.judgings.at(id).verdict.has_value(); });
}

RejudgePreview preview_rejudge(const Records& records, const Rejudge& rejudge) {
  if (rejudge.state != RejudgeState::Undecided) return {};
  RejudgePreview preview;
  StandingsOptions options;
  for (const Id id : rejudge.judgings) {
    const Judging& successor = records.judgings.at(id);
    if (!successor.verdict) continue;
    options.replacements[successor.submission_id] = id;
    const Judging& current = records.judging_of(records.submissions.at(successor.submission_id));
    if (successor.verdict != current.verdict || successor.score != current.score) {
      preview.changes.push_back(&successor);
    }
  }
  const Contest& contest = records.contests.at(rejudge.contest_id);
  const Standings before = compute_standings(records, contest);
  const auto place = [](const StandingsRow& row) {
    return std::tie(row.rank, row.solved, row.penalty, row.score);
  };
  for (const StandingsRow& after : compute_standings(records, contest, options).rows) {
    const auto& old = *std::ranges::find(before.rows, after.team_id, &StandingsRow::team_id);
    if (place(old) != place(after)) preview.moves.push_back({old, after});
  }
  return preview;
}

}  // namespace gavel
