#include "judge/contest/log_entries.hpp"

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/contest/api_times.hpp"
#include "judge/contest/words.hpp"

namespace gavel {
namespace {

/// The fields of one record that differ, each with its old and its new value.
class FieldChanges {
 public:
  void add(const char* name, std::string_view before, std::string_view after) {
    if (before != after) parts_.push_back(fmt::format("{} from {} to {}", name, before, after));
  }
  void add_if(bool changed, const std::string& words) {
    if (changed) parts_.push_back(words);
  }
  /// Empty if nothing differs.
  std::string sentence(const std::string& subject) const {
    return parts_.empty() ? "" : fmt::format("Changed {}: {}.", subject, joined(parts_, "; "));
  }

 private:
  std::vector<std::string> parts_;
};

std::string logged_time(std::optional<Moment> moment) {
  return moment ? replaced(api_time(*moment).substr(0, 19), "T", " ") + " UTC" : "none";
}

std::string logged_length(Millis length) { return split(api_reltime(length), '.').front(); }

/// The ids that `these` has and `those` lacks.
std::string ids_beyond(const ContestSettings& these, const ContestSettings& those) {
  std::vector<std::string> ids;
  for (const ContestProblem& each : these.problems) {
    if (find_problem(those, each.problem_id) == nullptr) ids.push_back(each.problem_id);
  }
  return shortened(joined(ids, ", "), 400);
}

std::string contest_change(const Records& records, const ContestSettings& after) {
  const std::string subject = "the contest " + after.name;
  if (!records.contests.contains(after.id)) return "Created " + subject + ".";
  const ContestSettings& before = records.contests.at(after.id);
  if (before.archived != after.archived) {
    return (after.archived ? "Archived " : "Restored ") + subject + ".";
  }
  if (before.finalized != after.finalized) {
    return (after.finalized ? "Finalized " : "Reopened ") + subject + ".";
  }
  FieldChanges fields;
  fields.add("name", before.name, after.name);
  fields.add("rules", word_for(before.rules), word_for(after.rules));
  fields.add("kind", before.practice ? "practice" : "timed", after.practice ? "practice" : "timed");
  fields.add("start", logged_time(before.start), logged_time(after.start));
  fields.add("length", logged_length(before.duration), logged_length(after.duration));
  fields.add("freeze", logged_length(before.freeze), logged_length(after.freeze));
  fields.add("thaw", logged_time(before.thawed), logged_time(after.thawed));
  fields.add("penalty", std::to_string(before.penalty_minutes),
             std::to_string(after.penalty_minutes));
  fields.add_if(before.countdown_pause != after.countdown_pause, "its countdown");
  const std::string added = ids_beyond(after, before);
  const std::string removed = ids_beyond(before, after);
  fields.add_if(!added.empty(), "added " + added);
  fields.add_if(!removed.empty(), "took out " + removed);
  fields.add_if(before.problems != after.problems && added.empty() && removed.empty(),
                "the order of its problems");
  return fields.sentence(subject);
}

std::string problem_change(const Records& records, const LibraryProblem& after) {
  const std::string subject = "the problem " + after.id;
  if (!records.problems.contains(after.id)) return "Added " + subject + ".";
  const LibraryProblem& before = records.problems.at(after.id);
  if (after.readiness == Readiness::Preparing) return "Sent a new version of " + subject + ".";
  if (before.archived != after.archived) {
    return (after.archived ? "Archived " : "Restored ") + subject + ".";
  }
  FieldChanges fields;
  fields.add("version", std::to_string(before.number), std::to_string(after.number));
  fields.add("title", before.title, after.title);
  fields.add_if(before.readiness != after.readiness, "discarded its failed upload");
  return fields.sentence(subject);
}

std::string account_change(const Records& records, const Account& after) {
  if (after.state == AccountState::Erased) return fmt::format("Erased account {}.", after.id);
  const std::string subject = fmt::format("the account {} ({})", after.username, after.name);
  if (!records.accounts.contains(after.id)) {
    return fmt::format("Created {} as {}.", subject, word_for(after.role));
  }
  const Account& before = records.accounts.at(after.id);
  FieldChanges fields;
  fields.add("username", before.username, after.username);
  fields.add("name", before.name, after.name);
  fields.add("role", word_for(before.role), word_for(after.role));
  fields.add("state", word_for(before.state), word_for(after.state));
  fields.add_if(before.password_hash != after.password_hash, "a new password");
  return fields.sentence(subject);
}

std::string rejudge_change(const Records& records, const Rejudge& rejudge) {
  const char* verb = rejudge.state == RejudgeState::Undecided ? "Began"
                     : rejudge.state == RejudgeState::Applied ? "Applied"
                                                              : "Dropped";
  return fmt::format("{} rejudge {} in the contest {}.", verb, rejudge.id,
                     records.contests.at(rejudge.contest_id).name);
}

}  // namespace

std::vector<LogEntry> log_entries(const Records& records, const Changes& changes, Id actor,
                                  Moment now) {
  std::vector<LogEntry> entries;
  const auto add = [&](LogKind kind, const std::string& subject, const std::string& text) {
    if (!text.empty()) entries.push_back({0, now, actor, kind, subject, text});
  };
  for (const ContestSettings& each : changes.contests) {
    add(LogKind::Contest, each.id, contest_change(records, each));
  }
  for (const Rejudge& each : changes.rejudges) {
    add(LogKind::Contest, each.contest_id, rejudge_change(records, each));
  }
  for (const std::string& id : changes.removed_contests) {
    add(LogKind::Contest, id, fmt::format("Removed the contest {}.", records.contests.at(id).name));
  }
  for (const LibraryProblem& each : changes.problems) {
    add(LogKind::Problem, each.id, problem_change(records, each));
  }
  for (const auto& [id, number] : changes.removed_versions) {
    add(LogKind::Problem, id, fmt::format("Removed version {} of the problem {}.", number, id));
  }
  for (const std::string& id : changes.removed_problems) {
    add(LogKind::Problem, id, fmt::format("Removed the problem {}.", id));
  }
  for (const Account& each : changes.accounts) {
    add(LogKind::Account, std::to_string(each.id), account_change(records, each));
  }
  return entries;
}

}  // namespace gavel
