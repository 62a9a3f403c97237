#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/coursework.hpp"

namespace gavel {

/// Counts up from 1 in order of arrival, and is never used twice. 0 means none.
using Id = std::int64_t;
using Millis = std::chrono::milliseconds;
/// In UTC, by the server's clock.
using Moment = std::chrono::sys_time<Millis>;

Moment current_moment();

inline constexpr std::size_t kPublicIdLimit = 36;
inline constexpr std::string_view kPublicIdCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

/// Whether the Contest API allows it as an id: 1 to 36 of [a-zA-Z0-9_.-], not starting with '-' or
/// '.' and not ending with '.'. Contests, problems and teams all have such ids.
bool is_public_id(std::string_view text);

enum class Rules { Icpc, Ioi };

/// Who is let into a contest, from the widest circle to the narrowest.
enum class ContestAccess { Public, SignedIn, Groups };

/// What contestants see of each other's results.
enum class StandingsShown { Named, Anonymous, Hidden };

/// What becomes of those who are let in, but whom the contest's managers have not listed.
enum class Newcomers { Ranked, Guests, Refused };

struct ContestProblem {
  std::string label;
  std::string problem_id;  ///< In the library.
  std::string rgb;         ///< These two come from a contest package, and are empty otherwise.
  std::string color;

  bool operator==(const ContestProblem&) const = default;
};

/// The settings of a contest, which organisers choose.
struct ContestSettings {
  std::string id;
  std::string name;
  Rules rules = Rules::Icpc;
  bool practice = false;        ///< Always open, with no freeze and no penalties.
  std::optional<Moment> start;  ///< Absent for a draft. Of a practice contest: when it was made.
  Millis duration{};
  Millis freeze{};  ///< Counted back from the end; zero for none.
  int penalty_minutes = 20;
  std::optional<Moment> thawed;
  std::optional<Moment> finalized;
  std::vector<ContestProblem> problems;
  /// What was left of the countdown when it was paused. The contest then has no start.
  std::optional<Millis> countdown_pause;
  bool archived = false;  ///< Only organisers see it, and it closes no problem elsewhere.
  /// The problems that were taken out after the start. One that is put back gets its label again.
  std::vector<ContestProblem> removed_problems;

  ContestAccess access = ContestAccess::Public;
  std::set<Id> admitted_groups;  ///< Empty unless `access` is `Groups`.
  StandingsShown standings = StandingsShown::Named;
  Newcomers newcomers = Newcomers::Ranked;
  int team_size = 1;  ///< Contestants may form teams of up to this many by themselves.

  /// It is due after `duration`, has IOI rules and no freeze, and every test earns points.
  bool homework = false;
  Millis late_window{};  ///< How long after it is due homework is still taken.
  /// If absent, each problem's own penalty applies.
  std::optional<LatePenalty> late_penalty;

  std::vector<std::string> address_ranges;  ///< Where it may be sat; empty for anywhere.
  bool one_session = false;                 ///< Each account sits it in one browser.

  std::size_t ghost_count = 0;  ///< Of the teams in `History::ghost_submissions`.

  /// While an exam lasts, the rest of the site is closed to those who sit it.
  bool is_exam() const { return one_session || !address_ranges.empty(); }
  bool operator==(const ContestSettings&) const = default;
};

/// Some teams of one contest, such as those of one school.
struct TeamGroup {
  std::string contest_id;
  std::string id;
  std::string name;
};

/// A university or a school, as a contest package lists it.
struct Organization {
  std::string contest_id;
  std::string id;
  std::string name;
  std::string formal_name;  ///< These two may be empty.
  std::string country;

  bool operator==(const Organization&) const = default;
};

/// The session in which an account sits an exam.
struct ExamSeat {
  std::string contest_id;
  Id account_id = 0;
  std::string session_hash;
  std::string address;
  Moment time;
};

/// One team in one contest.
struct Participant {
  std::string contest_id;
  Id team_id = 0;
  bool joined = false;
  std::optional<Moment> virtual_start;
  Moment virtual_end;
  bool hidden = false;  ///< It takes part, but is never ranked: a jury's test team.
  std::set<std::string> groups;

  bool guest = false;        ///< It is on the standings, without a rank.
  std::string organization;  ///< An id; empty for none.
  Millis extension{};        ///< Its homework is due this much later.
  /// The accounts of a team that was formed for this contest. Empty for any other team.
  std::set<Id> members;
  std::string join_code;  ///< Of a team that contestants have formed by themselves.

  bool is_shown() const { return joined && !hidden; }
  bool is_ranked() const { return is_shown() && !guest; }
  bool operator==(const Participant&) const = default;
};

struct Clarification {
  Id id = 0;
  std::string contest_id;
  Id from = 0;             ///< A team; 0 for the organisers.
  Id to = 0;               ///< A team; 0 for a question, and for a broadcast.
  Id reply_to = 0;         ///< A clarification.
  std::string problem_id;  ///< Empty for a general one.
  std::string text;
  Moment time;
};

struct Contest : ContestSettings {
  std::map<std::string, TeamGroup> groups;            ///< By id.
  std::map<Id, Participant> participants;             ///< By team.
  std::vector<Clarification> clarifications;          ///< Oldest first.
  std::map<std::string, Organization> organizations;  ///< By id.
  std::map<Id, ExamSeat> seats;                       ///< By account.

  // `apply_changes` keeps the rest, which is not stored.
  std::map<std::string, std::size_t, std::less<>> columns;  ///< By id: the place in `problems`.
  std::size_t ranked_count = 0;                             ///< Of `participants`.
  std::map<Id, Id> formed_teams;  ///< By account: the team whose `members` it is among.
  Millis longest_extension{};
  /// The `Records::revision` of the last change that may have altered its standings, of the last
  /// one to its settings, and of the last one to each team's row.
  std::uint64_t revision = 0;
  std::uint64_t settings_revision = 0;
  std::map<Id, std::uint64_t> team_revisions;
};

/// Being frozen is not a phase: a contest that has ended may still be frozen.
enum class ContestPhase { Practice, Draft, Scheduled, Running, Ended };

ContestPhase phase_of(const ContestSettings& contest, Moment now);
/// When the contest ends, and when it freezes. Both are absent for a draft and for a practice
/// contest. Homework ends with its late window.
std::optional<Moment> end_of(const ContestSettings& contest);
std::optional<Moment> freeze_of(const ContestSettings& contest);
/// When homework that has a start is due for those without an extension.
Moment due_time(const ContestSettings& homework);
bool has_thawed(const ContestSettings& contest, Moment now);
/// From the freeze until the thaw.
bool is_frozen(const ContestSettings& contest, Moment now);
/// How much later than for others the contest is due, and ends, for this team.
Millis extension_of(const Contest& contest, Id team_id);
/// The phase for a team with this extension.
ContestPhase phase_with(const ContestSettings& contest, Millis extension, Moment now);
/// Whether the contest has started, and has not yet ended for every team.
bool is_under_way(const Contest& contest, Moment now);
bool in_virtual_run(const Participant& participant, Moment now);

/// Null if the contest lacks it.
const ContestProblem* find_problem(const ContestSettings& contest, std::string_view problem_id);
const ContestProblem* find_problem(const Contest& contest, std::string_view problem_id);
/// Gives each problem without a label the first of A, B, ... Z, AA, ... that the contest has not
/// used.
void label_problems(ContestSettings& contest);

}  // namespace gavel
