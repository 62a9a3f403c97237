#include "judge/contest/contest.hpp"

#include <algorithm>

namespace gavel {

Moment current_moment() { return std::chrono::floor<Millis>(std::chrono::system_clock::now()); }

bool is_public_id(std::string_view text) {
  if (text.empty() || text.size() > kPublicIdLimit) return false;
  if (text.front() == '-' || text.front() == '.' || text.back() == '.') return false;
  return text.find_first_not_of(kPublicIdCharacters) == std::string_view::npos;
}

ContestPhase phase_of(const ContestSettings& contest, Moment now) {
  return phase_with(contest, {}, now);
}

ContestPhase phase_with(const ContestSettings& contest, Millis extension, Moment now) {
  if (contest.practice) return ContestPhase::Practice;
  if (!contest.start)
    return contest.countdown_pause ? ContestPhase::Scheduled : ContestPhase::Draft;
  if (now < *contest.start) return ContestPhase::Scheduled;
  return now < *end_of(contest) + extension ? ContestPhase::Running : ContestPhase::Ended;
}

std::optional<Moment> end_of(const ContestSettings& contest) {
  if (contest.practice || !contest.start) return std::nullopt;
  return due_time(contest) + contest.late_window;
}

Moment due_time(const ContestSettings& homework) {
  return homework.start.value_or(Moment()) + homework.duration;
}

std::optional<Moment> freeze_of(const ContestSettings& contest) {
  const auto end = end_of(contest);
  if (!end || contest.freeze == Millis::zero()) return std::nullopt;
  return *end - contest.freeze;
}

bool has_thawed(const ContestSettings& contest, Moment now) {
  return contest.thawed && *contest.thawed <= now;
}

bool is_frozen(const ContestSettings& contest, Moment now) {
  const auto freeze = freeze_of(contest);
  return freeze && *freeze <= now && !has_thawed(contest, now);
}

Millis extension_of(const Contest& contest, Id team_id) {
  if (!contest.homework) return {};
  const auto found = contest.participants.find(team_id);
  return found == contest.participants.end() ? Millis() : found->second.extension;
}

bool is_under_way(const Contest& contest, Moment now) {
  const Millis extension = contest.homework ? contest.longest_extension : Millis();
  return phase_with(contest, extension, now) == ContestPhase::Running;
}

bool in_virtual_run(const Participant& participant, Moment now) {
  return participant.virtual_start && now < participant.virtual_end;
}

const ContestProblem* find_problem(const ContestSettings& contest, std::string_view problem_id) {
  const auto found = std::ranges::find(contest.problems, problem_id, &ContestProblem::problem_id);
  return found == contest.problems.end() ? nullptr : &*found;
}

const ContestProblem* find_problem(const Contest& contest, std::string_view problem_id) {
  const auto found = contest.columns.find(problem_id);
  return found == contest.columns.end() ? nullptr : &contest.problems[found->second];
}

void label_problems(ContestSettings& contest) {
  std::set<std::string> used = {""};
  for (const ContestProblem& each : contest.problems) used.insert(each.label);
  for (const ContestProblem& each : contest.removed_problems) used.insert(each.label);
  int number = 0;
  for (ContestProblem& each : contest.problems) {
    while (each.label.empty()) {
      for (int rest = ++number; rest > 0; rest = (rest - 1) / 26) {
        each.label.insert(each.label.begin(), static_cast<char>('A' + (rest - 1) % 26));
      }
      if (used.contains(each.label)) each.label.clear();
    }
  }
}

}  // namespace gavel
