#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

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

  bool operator==(const ContestSettings&) const = default;
};

/// Some teams of one contest, such as those of one school.
struct TeamGroup {
  std::string contest_id;
  std::string id;
  std::string name;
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

  bool is_ranked() const { return joined && !hidden; }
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
  std::map<std::string, TeamGroup> groups;    ///< By id.
  std::map<Id, Participant> participants;     ///< By team.
  std::vector<Clarification> clarifications;  ///< Oldest first.

  // `apply_changes` keeps the rest, which is not stored.
  std::map<std::string, std::size_t, std::less<>> columns;  ///< By id: the place in `problems`.
  std::size_t ranked_count = 0;                             ///< Of `participants`.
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
/// contest.
std::optional<Moment> end_of(const ContestSettings& contest);
std::optional<Moment> freeze_of(const ContestSettings& contest);
bool has_thawed(const ContestSettings& contest, Moment now);
/// From the freeze until the thaw.
bool is_frozen(const ContestSettings& contest, Moment now);
bool in_virtual_run(const Participant& participant, Moment now);

/// Null if the contest lacks it.
const ContestProblem* find_problem(const ContestSettings& contest, std::string_view problem_id);
const ContestProblem* find_problem(const Contest& contest, std::string_view problem_id);
/// Gives each problem without a label the first of A, B, ... Z, AA, ... that the contest has not
/// used.
void label_problems(ContestSettings& contest);

}  // namespace gavel
