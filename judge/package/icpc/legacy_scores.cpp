#include "judge/package/icpc/legacy_scores.hpp"

#include <algorithm>
#include <numeric>

namespace gavel {

bool has_flag(const LegacyGrading& rules, std::string_view flag) {
  return std::ranges::count(rules.flags, flag) > 0;
}

std::string score_mode(const LegacyGrading& rules) {
  std::string mode = "sum";
  for (const std::string& flag : rules.flags) {
    if (flag == "sum" || flag == "avg" || flag == "min" || flag == "max") mode = flag;
  }
  return mode;
}

std::optional<double> best_legacy_score(const Problem& problem, const Group& group) {
  if (group.legacy.custom || problem.lower_score_is_better) return std::nullopt;
  std::vector<double> scores;
  for (const Test& test : problem.tests) {
    if (test.group != group.name) continue;
    if (problem.checker_gives_scores) return std::nullopt;
    scores.push_back(group.legacy.accept_score);
  }
  for (const Group& member : problem.groups) {
    if (member.name.empty() || member.parent != group.name) continue;
    if (member.name == "sample" && has_flag(group.legacy, "ignore_sample")) continue;
    if (!member.max_score) return std::nullopt;
    scores.push_back(*member.max_score);
  }
  if (scores.empty()) return 0;
  const std::string mode = score_mode(group.legacy);
  if (mode == "min") return std::ranges::min(scores);
  if (mode == "max") return std::ranges::max(scores);
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return mode == "avg" ? sum / static_cast<double>(scores.size()) : sum;
}

}  // namespace gavel
