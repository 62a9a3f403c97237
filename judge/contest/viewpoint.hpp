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
  /// Somebody who takes part in nothing, but is let into every contest with this access or a wider
  /// one. It stands for those people when the server works out what they would see.
  static Viewpoint let_in(const Records& records, ContestAccess access, Moment now);

  Moment now() const { return now_; }
  /// Null for the public.
  const Account* viewer() const { return viewer_; }
  /// The team of the viewer's account; 0 for the public.
  Id own_team() const { return viewer_ == nullptr ? 0 : viewer_->team_id; }
  /// The team for which the viewer submits in this contest; 0 for the public.
  Id own_team(const Contest& contest) const;
  bool is_organiser() const;
  /// An organiser, or a teacher of some group.
  bool is_staff() const;
  /// These throw a Refusal.
  const Account& require_account() const;
  void require_organiser() const;
  void require_staff() const;
  /// Everything, for organisers only.
  const Records& everything() const;
  /// The same for teachers too. The caller shows them only what concerns something that they
  /// manage.
  const Records& staff_records() const;

  /// Organisers teach every group.
  bool teaches(Id group_id) const;
  /// Those that the viewer belongs to or teaches.
  std::vector<const AccountGroup*> groups() const;
  /// Throws a Refusal unless the viewer teaches it.
  const AccountGroup& taught_group(Id id) const;
  /// Whether it is a student of a group that the viewer teaches. For organisers, any account is.
  bool teaches_account(Id id) const;
  /// The viewer's own account, or one that they teach.
  const Account& followed_account(Id id) const;
  /// The exams that the viewer is sitting now. They close all other contests, and all teaching.
  const std::vector<const Contest*>& exams() const { return exams_; }

  /// Organisers manage every contest. A teacher manages those that are only for their own groups.
  bool manages(const ContestSettings& contest) const;
  /// Those who are let in see a contest, unless it is a draft or archived. Its managers always do.
  bool sees(const Contest& contest) const;
  std::vector<const Contest*> contests() const;
  const Contest& contest(const std::string& id) const;
  /// Throws a Refusal unless the viewer manages it.
  const Contest& managed(const std::string& id) const;
  /// With the viewer's extension.
  ContestPhase phase(const Contest& contest) const;
  /// The viewer's team in this contest; null if the team has not joined.
  const Participant* participant(const Contest& contest) const;
  /// What the viewer sees of other teams' results. Its managers see all.
  StandingsShown standings_shown(const Contest& contest) const;
  /// The teams on its standings that the viewer may name, by id.
  std::vector<const Team*> teams(const Contest& contest) const;
  /// The team of a submission, a clarification or a row that the viewer sees.
  const Team& team(Id id) const { return records_.teams.at(id); }

  /// The contest's problems. Before the start only its managers get any, and during an exam also
  /// those who sit it.
  std::span<const ContestProblem> problems(const Contest& contest) const;
  const ContestProblem& problem_by_label(const Contest& contest, std::string_view label) const;
  const LibraryProblem& problem(const Contest& contest, const std::string& problem_id) const;
  /// The problems that the viewer may set, and whose tests they may read. A teacher has their own,
  /// those of the contests that they manage, and those that are open to them and not `is_locked`.
  std::vector<const LibraryProblem*> library() const;
  const LibraryProblem& library_problem(const std::string& problem_id) const;
  /// Organisers own every problem, and a teacher those that they added.
  bool owns(const LibraryProblem& problem) const;
  /// A teacher changes a problem of their own only while they manage every contest that has it.
  bool edits(const LibraryProblem& problem) const;
  const LibraryProblem& edited_problem(const std::string& problem_id) const;
  /// The ids of all problems for which `is_locked` holds. Their tags are hints, and are withheld.
  std::set<std::string> locked_problems() const;
  /// The problem's editorials, or none while the problem `is_locked`.
  std::span<const Document> editorials(const Contest& contest, const std::string& problem_id) const;

  /// Managers see all submissions. Others see their own team's, and those that count on standings
  /// with names. Seeing one reveals who submitted what and when; its sources need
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
  /// Takes from complete standings what the viewer may not see. Absent if that is nothing.
  std::optional<Standings> withheld(const Contest& contest, const Standings& standings) const;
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
  bool sees(const Contest& contest, const Clarification& clarification) const;
  bool is_let_in(const Contest& contest) const;
  bool sits(const Contest& exam) const;
  bool may_read_exam(const Contest& exam) const;
  /// Whether the viewer is let into the contest without managing it, and it is scheduled, under way
  /// or frozen, or they are in a virtual run of it.
  bool locks_its_problems(const Contest& contest) const;
  /// Whether some contest other than `except` locks the problem. A contest that is hidden from the
  /// viewer locks nothing for them, since that would tell of it.
  bool is_locked(const std::string& problem_id, const Contest* except = nullptr) const;
  std::set<std::string> teachers_library() const;
  std::optional<Refusal> why_closed(const Contest& contest, const std::string& problem_id) const;
  bool is_running_virtually(const Contest& contest) const;

  const Records& records_;
  const Account* viewer_;
  Moment now_;
  const std::map<Id, GroupRole>* roles_;  ///< The viewer's, by group.
  ContestAccess let_into_;                ///< Whatever their groups are.
  std::vector<const Contest*> exams_;
};

}  // namespace gavel
