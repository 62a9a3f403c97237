#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/refusal.hpp"
#include "judge/contest/records.hpp"
#include "judge/contest/standings.hpp"

namespace gavel {

enum class Board {
  Public,   ///< Frozen from the freeze until the thaw, for everyone alike.
  Jury,     ///< Never frozen.
  Virtual,  ///< The contest replayed to the viewer's own clock.
};

/// The one place that decides what a viewer may see and do. Every page and the API read the records
/// through it. What is hidden is refused as `Because::Unknown`, exactly as what does not exist.
class Viewpoint {
 public:
  /// `viewer` is an account, or 0 for the public.
  Viewpoint(const Records& records, Id viewer, Moment now);

  Moment now() const { return now_; }
  /// Null for the public.
  const Account* viewer() const { return viewer_; }
  /// 0 for the public.
  Id own_team() const { return viewer_ == nullptr ? 0 : viewer_->team_id; }
  bool is_organiser() const;
  /// Both throw a Refusal.
  const Account& require_account() const;
  void require_organiser() const;
  /// Everything, for organisers only.
  const Records& everything() const;

  /// Everyone sees every contest except drafts and archived ones, which only organisers see.
  bool sees(const Contest& contest) const;
  std::vector<const Contest*> contests() const;
  const Contest& contest(const std::string& id) const;
  /// The viewer's team in this contest; null if the team has not joined.
  const Participant* participant(const Contest& contest) const;
  /// The teams on its standings, by id.
  std::vector<const Team*> teams(const Contest& contest) const;
  /// The team of a submission, a clarification or a row that the viewer sees.
  const Team& team(Id id) const { return records_.teams.at(id); }

  /// The contest's problems. Before the start, only organisers get any.
  std::span<const ContestProblem> problems(const Contest& contest) const;
  const ContestProblem& problem_by_label(const Contest& contest, std::string_view label) const;
  const LibraryProblem& problem(const Contest& contest, const std::string& problem_id) const;
  /// Any problem, for organisers only.
  const LibraryProblem& library_problem(const std::string& problem_id) const;
  /// The problem's editorials, or none while the problem `is_locked`.
  std::span<const Document> editorials(const Contest& contest, const std::string& problem_id) const;

  /// Organisers see all submissions. Others see their own team's, and ranked teams' submissions
  /// that count in the contest. Seeing one reveals who submitted what and when; its sources need
  /// `may_read`.
  bool sees(const SubmissionRecord& submission) const;
  bool may_read(const SubmissionRecord& submission) const;
  /// The contest's submissions that match the query and that the viewer `sees`. Those that the
  /// viewer does not see count towards the query's limit. If it was reached, `next` is set to the
  /// id of the last one looked at, and otherwise to 0.
  std::vector<SubmissionRecord> submissions(const Contest& contest, SubmissionQuery query,
                                            Id* next = nullptr) const;
  /// Oldest first.
  std::vector<SubmissionRecord> own_submissions(
      const Contest& contest, SubmissionDetail detail = SubmissionDetail::Verdict) const;
  /// The submission with this id, with its files. The viewer must be one who `may_read` it.
  SubmissionRecord submission(Id id) const;
  /// The current judging, as the record holds it. Null if the submission is another's and frozen.
  const Judging* judging(const SubmissionRecord& submission) const;
  /// The current judging and those that it replaced, oldest first. The judgings of a rejudge are
  /// left out until it is applied.
  std::vector<Judging> judgings(const SubmissionRecord& submission) const;
  /// Removes from the result of a visible judging what the viewer may not see. A test's `name` is
  /// emptied if only its verdict, times, memory and perhaps its `team_message` are left.
  Result filtered(const SubmissionRecord& submission, Result result) const;

  /// Oldest first, with `reply_to` cleared where the viewer may not see the question.
  std::vector<Clarification> clarifications(const Contest& contest) const;

  /// The viewer's virtual run while it lasts, else the public board.
  Board default_board(const Contest& contest) const;
  /// Throws a Refusal if the board is not for the viewer. Rows have no cells while the problems are
  /// hidden.
  StandingsOptions standings_options(const Contest& contest, Board board) const;
  /// Computed afresh, which takes long for a large contest.
  Standings standings(const Contest& contest, Board board, const std::string& group = "") const;

  /// The mode that a submission or a trial would have now. Throws a Refusal if the viewer may make
  /// none.
  SubmissionMode submission_mode(const Contest& contest, const std::string& problem_id) const;
  /// Whether the problem takes contestants' submissions in this contest now.
  bool is_open(const Contest& contest, const std::string& problem_id) const;
  /// Whether some problem of the contest takes the viewer's submissions now.
  bool may_submit(const Contest& contest) const;
  /// Why the viewer may not start a virtual run now; absent if they may.
  std::optional<Refusal> why_no_virtual_run(const Contest& contest) const;
  bool may_have_counterexample(const SubmissionRecord& submission) const;

 private:
  bool is_own(const SubmissionRecord& submission) const;
  bool sees(const Clarification& clarification) const;
  /// Whether the problem is in a scheduled, running or frozen contest, or in a virtual run of the
  /// viewer's in a contest other than `except`.
  bool is_locked(const std::string& problem_id, const Contest* except = nullptr) const;
  std::optional<Refusal> why_closed(const Contest& contest, const std::string& problem_id) const;
  bool is_running_virtually(const Contest& contest) const;

  const Records& records_;
  const Account* viewer_;
  Moment now_;
};

}  // namespace gavel
