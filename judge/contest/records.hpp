#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/contest/history.hpp"
#include "judge/model/problem.hpp"

namespace gavel {

enum class AccountRole { Contestant, Organiser };

enum class AccountState {
  Active,
  Disabled,  ///< It cannot sign in. All else stays.
  Erased,    ///< Only its id is left, so that the id is never used again.
};

/// A team submits, asks and is ranked. It has one account, or several that a contest package puts
/// together. A team that was formed for one contest has none: see `Participant::members`.
struct Team {
  Id id = 0;              ///< The id of its first account, or one that no account has.
  std::string public_id;  ///< In the Contest API: the package's, or gavel-`id`. Unique.
  std::string name;
  std::vector<Id> accounts;  ///< Kept by `apply_changes`.
};

/// One person's sign-in. It belongs to one team, except in contests for which it has another.
struct Account {
  Id id = 0;
  std::string username;  ///< Unique without regard to letter case.
  std::string name;
  AccountRole role = AccountRole::Contestant;
  Id team_id = 0;
  std::string password_hash;  ///< Empty if it cannot sign in.
  AccountState state = AccountState::Active;

  bool can_sign_in() const { return state == AccountState::Active && !password_hash.empty(); }
};

enum class GroupRole { Student, Teacher };

struct Membership {
  Id group_id = 0;
  Id account_id = 0;
  GroupRole role = GroupRole::Student;
  /// The account was made by an import into this group, so its teachers may reset the password.
  bool imported = false;
};

/// A class or a club.
struct AccountGroup {
  Id id = 0;
  std::string name;
  std::string join_code;             ///< Empty while it takes no new members.
  bool archived = false;             ///< Its members keep their past work.
  std::map<Id, Membership> members;  ///< By account. Kept by `apply_changes`.
};

struct ShownSample {
  Blob input;
  Blob answer;
  std::optional<Blob> interaction;
};

enum class Readiness { Preparing, Ready, Failed };

/// One of the checks of `gavel verify`, in words.
struct ProblemCheck {
  std::string name;
  std::string status;
  std::string summary;
  std::vector<std::string> findings;
};

/// A problem as the site knows it. What judging needs is in the manifest that `version` names.
struct LibraryProblem {
  std::string id;
  /// The state of the latest upload. Until that is ready, the other fields describe the last upload
  /// that was.
  Readiness readiness = Readiness::Preparing;
  std::string message;  ///< Why it failed, or warnings.
  /// A stamp of the problem's files in the served folder when they were last read. Empty if the
  /// problem was only uploaded.
  std::string folder_stamp;
  bool archived = false;  ///< It stays in its contests, and cannot be put into another.

  std::string version;  ///< Empty until it is first ready.
  std::string title;
  std::map<std::string, std::string> titles;  ///< By language.
  Duration time_limit{};
  Bytes memory_limit = 0;
  Bytes output_limit = 0;
  Bytes code_limit = 0;
  std::vector<std::string> test_names;  ///< In judging order.
  bool interactive = false;
  bool scored = false;
  bool lower_score_is_better = false;
  std::optional<double> max_score;
  std::vector<std::string> subtasks;  ///< From `subtasks_of`.
  /// The subtasks of earlier versions, by version. So a new version changes no standings before a
  /// rejudge.
  std::map<std::string, std::vector<std::string>> earlier_subtasks;
  std::vector<std::string> languages;  ///< Those allowed; empty for all.
  bool searchable = false;             ///< Fresh inputs can be made for it.
  std::string constraints;             ///< Markdown.
  std::vector<ShownSample> samples;
  std::vector<Document> statements;
  std::vector<Document> editorials;
  std::vector<NamedBlob> attachments;

  int number = 0;      ///< Of its `ProblemVersion`, from 1. A new statement gives a new number too.
  std::string source;  ///< The uploaded archive's name, or its path in the served folder.
  std::optional<Blob> archive;       ///< As it was uploaded.
  bool made_in_browser = false;      ///< Its archive has the layout of a `SimpleProblem`.
  std::vector<ProblemCheck> checks;  ///< Empty until an organiser has asked for them.

  std::vector<std::string> tags;
  int difficulty = 0;  ///< From 1 to `kHighestDifficulty`; 0 if it is unknown.
  std::optional<LatePenalty> late_penalty;
  Id teacher_id = 0;  ///< The teacher who added it; 0 if it is the organisers'.
  /// `constraints` in the other languages, by their tags. Empty if it was stored by 0.1.0.
  std::map<std::string, std::string> translated_constraints;
};

/// A problem as it was when one of its uploads became ready.
struct ProblemVersion {
  Moment time;
  LibraryProblem problem;
};

enum class RejudgeState { Undecided, Applied, Dropped };

struct Rejudge {
  Id id = 0;
  std::string contest_id;
  Moment time;
  RejudgeState state = RejudgeState::Undecided;
  /// What was asked for; each matches all if it is empty.
  std::string problem_id;
  std::optional<Verdict> verdict;
  Id submission_id = 0;
};

enum class LogKind { Contest, Problem, Account, Group };

/// One thing that an organiser or a teacher changed.
struct LogEntry {
  Id id = 0;
  Moment time;
  Id actor = 0;  ///< An account.
  LogKind kind = LogKind::Contest;
  std::string subject;  ///< The id of what was changed.
  std::string text;
};

/// All that a site knows, apart from blobs and the details of results.
struct Records {
  std::map<Id, Team> teams;
  std::map<Id, Account> accounts;
  std::map<std::string, Id> usernames;  ///< In lower case.
  std::map<std::string, LibraryProblem> problems;
  std::map<std::string, Contest> contests;
  std::map<Id, Rejudge> rejudges;
  const History* history = nullptr;
  Id last_submission = 0;
  Id last_judging = 0;
  Id last_clarification = 0;
  std::uint64_t revision = 0;  ///< Counts the changes since the start.
  std::map<Id, AccountGroup> groups;
  // `apply_changes` keeps these two.
  std::map<Id, std::map<Id, GroupRole>> roles;  ///< By account, and then by group.
  std::set<std::string> exams;                  ///< The ids of the contests that are exams.

  /// Null if there is none.
  const Account* find_account(std::string_view username) const;
  const Team* find_team(std::string_view public_id) const;
  /// The team for which the account submits in this contest.
  Id team_in(const Contest& contest, Id account_id) const;
  /// The accounts that submit for the team in this contest, without those that are erased.
  std::vector<Id> members_of(const Contest& contest, Id team_id) const;
  /// The students of the groups that are let into the contest.
  std::set<Id> admitted_students(const ContestSettings& contest) const;
  /// Accounts and teams draw their ids from one series.
  Id next_account_or_team() const;
};

/// New, replaced and removed records, which are stored and take effect together. Saving an account
/// as erased also deletes its sources, what its programs printed, and its kept jobs.
struct Changes {
  std::vector<Team> teams;
  std::vector<Account> accounts;
  std::vector<LibraryProblem> problems;
  std::vector<ContestSettings> contests;
  std::vector<TeamGroup> groups;
  std::vector<Participant> participants;
  std::vector<SubmissionRecord> submissions;
  std::vector<Rejudge> rejudges;
  std::vector<Judging> judgings;  ///< One that stops being current comes before its successor.
  std::map<Id, Result> results;   ///< By judging: the details, which only the store keeps.
  std::vector<Clarification> clarifications;
  std::vector<ProblemVersion> versions;
  std::vector<LogEntry> log;
  std::vector<AccountGroup> account_groups;
  std::vector<Membership> memberships;
  std::vector<Organization> organizations;
  std::vector<ExamSeat> seats;
  /// By contest: these replace all that it had. Only the store keeps them.
  std::map<std::string, std::vector<GhostSubmission>> ghosts;

  // Nothing may depend on what is removed.
  std::vector<std::string> removed_contests;
  std::vector<std::string> removed_problems;
  std::vector<std::pair<std::string, int>> removed_versions;  ///< A problem, and a number.
  std::vector<Participant> removed_participants;
  std::vector<Membership> removed_memberships;
  std::vector<Id> removed_account_groups;  ///< All of their memberships are removed too.
  std::vector<ExamSeat> removed_seats;

  bool erases_an_account() const;
};

/// The history must have the changes already.
void apply_changes(Records& records, const Changes& changes);

/// The id that the next new record gets.
template <typename Record>
Id next_id(const std::map<Id, Record>& records) {
  return records.empty() ? 1 : records.rbegin()->first + 1;
}

}  // namespace gavel
