#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/result.hpp"

namespace gavel {

enum class AccountRole { Contestant, Organiser };

/// A team submits, asks and is ranked. It has one account, or several that a contest package puts
/// together.
struct Team {
  Id id = 0;              ///< The id of its first account.
  std::string public_id;  ///< In the Contest API: the package's, or gavel-`id`. Unique.
  std::string name;
  std::vector<Id> accounts;  ///< Kept by `apply_changes`.
};

/// One person's sign-in. Each account belongs to one team.
struct Account {
  Id id = 0;
  std::string username;  ///< Unique without regard to letter case.
  std::string name;
  AccountRole role = AccountRole::Contestant;
  Id team_id = 0;
  std::string password_hash;  ///< Empty if it cannot sign in.
};

struct ShownSample {
  Blob input;
  Blob answer;
  std::optional<Blob> interaction;
};

enum class Readiness { Preparing, Ready, Failed };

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
};

/// How a submission counts, which is decided when it arrives. An organiser's submission has the
/// mode `Jury`, and never counts.
enum class SubmissionMode { Contest, Practice, Upsolve, Virtual, Jury };

struct SubmissionRecord {
  Id id = 0;
  std::string contest_id;
  std::string problem_id;
  Id team_id = 0;
  Moment time;
  SubmissionMode mode = SubmissionMode::Contest;
  Program program;    ///< With its `language` set.
  Id account_id = 0;  ///< The member of the team who sent it.
  /// Oldest first. These two follow from the judgings, and `apply_changes` keeps them.
  std::vector<Id> judgings;
  Id current_judging = 0;
};

/// One judging of a submission. A judging without a verdict is open: it is the stored record of a
/// job that is still to be done.
struct Judging {
  Id id = 0;
  Id submission_id = 0;
  Id rejudge_id = 0;
  /// True for one judging of each submission. A rejudge's judging becomes current when the rejudge
  /// is applied.
  bool current = true;
  bool dropped = false;  ///< Its rejudge was dropped.
  std::string problem_version;
  int tries = 0;
  std::string worker;
  std::optional<Moment> started;  ///< When its first try began.
  std::optional<Moment> ended;

  std::optional<Verdict> verdict;
  std::optional<double> score;
  std::optional<double> max_score;
  Duration cpu{};  ///< The most that any test took.
  Bytes memory = 0;
  std::vector<GroupResult> groups;

  bool is_open() const { return !verdict && !dropped; }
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
  std::vector<Id> judgings;  ///< Kept by `apply_changes`.
};

/// All that a site knows, apart from blobs and the details of results. Nothing is ever removed.
struct Records {
  std::map<Id, Team> teams;
  std::map<Id, Account> accounts;
  std::map<std::string, Id> usernames;  ///< In lower case.
  std::map<std::string, LibraryProblem> problems;
  std::map<std::string, Contest> contests;
  std::map<Id, SubmissionRecord> submissions;
  std::map<Id, std::vector<Id>> submissions_by;  ///< By team, oldest first.
  std::map<Id, Judging> judgings;
  std::map<Id, Rejudge> rejudges;
  Id last_clarification = 0;

  const Judging& judging_of(const SubmissionRecord& submission) const {
    return judgings.at(submission.current_judging);
  }
  /// Null if there is none.
  const Account* find_account(std::string_view username) const;
  const Team* find_team(std::string_view public_id) const;
};

/// New or replaced records, which are stored and take effect together.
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
};

void apply_changes(Records& records, const Changes& changes);

/// The id that the next new record gets.
template <typename Record>
Id next_id(const std::map<Id, Record>& records) {
  return records.empty() ? 1 : records.rbegin()->first + 1;
}

}  // namespace gavel
