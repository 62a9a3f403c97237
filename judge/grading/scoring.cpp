#include "judge/grading/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

namespace gavel {
namespace {

/// N times 100/N must come to 100.
double rounded(double score) {
  return std::abs(score) < 1e6 ? std::round(score * 1e8) / 1e8 : score;
}

bool exceeds(double score, double most) { return score > most + 1e-6 * std::max(1.0, most); }

void blame_checker(TestResult& result, std::string message) {
  result.verdict = Verdict::JE;
  result.message = std::move(message);
  result.score.reset();
}

Mark mark_of(const TestResult& result) {
  return {result.verdict, result.score.value_or(0),
          result.verdict == Verdict::JE ? result.name + ": " + result.message : "",
          result.spacing_credit.value_or(0)};
}

Verdict first_error_of(const std::vector<Mark>& members) {
  for (const Mark& member : members) {
    if (member.verdict != Verdict::AC) return member.verdict;
  }
  return Verdict::AC;
}

Verdict worst_error_of(const std::vector<Mark>& members) {
  for (const Verdict verdict :
       {Verdict::JE, Verdict::RTE, Verdict::MLE, Verdict::TLE, Verdict::OLE, Verdict::WA}) {
    if (std::ranges::count(members, verdict, &Mark::verdict) > 0) return verdict;
  }
  return Verdict::AC;
}

double combined_score(std::string_view how, const std::vector<Mark>& members) {
  if (members.empty()) return 0;
  if (how == "min") return std::ranges::min(members, {}, &Mark::score).score;
  if (how == "max") return std::ranges::max(members, {}, &Mark::score).score;
  double sum = 0;
  for (const Mark& member : members) sum += member.score;
  return how == "avg" ? sum / static_cast<double>(members.size()) : sum;
}

}  // namespace

Mark default_grade(const std::vector<std::string>& flags, const std::vector<Mark>& members) {
  Mark mark{worst_error_of(members), combined_score("sum", members)};
  for (const std::string& flag : flags) {
    if (flag == "worst_error") mark.verdict = worst_error_of(members);
    if (flag == "first_error") mark.verdict = first_error_of(members);
    if (flag == "always_accept") mark.verdict = Verdict::AC;
    if (flag == "sum" || flag == "avg" || flag == "min" || flag == "max") {
      mark.score = combined_score(flag, members);
    }
  }
  if (std::ranges::count(flags, "accept_if_any_accepted") > 0 &&
      std::ranges::count(members, Verdict::AC, &Mark::verdict) > 0) {
    mark.verdict = Verdict::AC;
  }
  return mark;
}

Scoring::Scoring(const Problem& problem) : problem_(problem) {
  for (const Group& group : problem.groups) {
    node_by_name_[group.name] = nodes_.size();
    nodes_.push_back({group});
  }
  if (nodes_.empty()) return;
  auto node_named = [&](const std::string& name) {
    const auto found = node_by_name_.find(name);
    return found == node_by_name_.end() ? 0 : found->second;
  };
  // A group joins its parent when its first test comes; one without tests never does.
  std::set<std::size_t> joined = {0};
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    std::size_t node = node_named(problem.tests[i].group);
    nodes_[node].members.push_back({false, i});
    ++nodes_[node].own_tests;
    while (joined.insert(node).second) {
      const std::size_t parent = node_named(nodes_[node].group.parent);
      nodes_[parent].members.push_back({true, node});
      node = parent;
    }
  }
}

std::optional<double> Scoring::worth_of(const Test& test, const Node& node) {
  const Group& group = node.group;
  if (group.aggregation != Aggregation::Sum) return group.max_score;
  if (test.points || !group.max_score) return test.points;
  return *group.max_score / static_cast<double>(node.own_tests);
}

void Scoring::score_test(const Test& test, const Award& award, TestResult& result) const {
  const auto found = node_by_name_.find(test.group);
  if (!problem_.scored || found == node_by_name_.end() || result.verdict == Verdict::JE) return;
  const Node& node = nodes_[found->second];
  // A test that a search has made up belongs to no group that could score it.
  if (node.own_tests == 0) return;
  const bool accepted = result.verdict == Verdict::AC;

  if (node.group.aggregation == Aggregation::Grader) {
    const LegacyGrading& legacy = node.group.legacy;
    result.score = accepted
                       ? award.points.value_or(legacy.accept_score * award.multiplier.value_or(1))
                       : std::lerp(legacy.reject_score, legacy.accept_score,
                                   result.spacing_credit.value_or(0));
    if (accepted && problem_.checker_gives_scores && !award.points && !award.multiplier) {
      blame_checker(result, "the checker accepted, but wrote no score.txt");
    } else if (accepted && award.points && node.group.max_score == 0 && test.sample) {
      result.score = 0;
    }
    return;
  }
  const std::optional<double> worth = worth_of(test, node);
  if (node.group.aggregation == Aggregation::PassFail) {
    const bool partial = award.multiplier.value_or(1) < 1 || (award.points && award.points < worth);
    if (accepted && partial && worth > 0) {
      blame_checker(result, "the checker gave a partial score in a pass-fail group");
    }
  } else if (!accepted || worth == 0) {
    result.score = worth.value_or(0) * result.spacing_credit.value_or(0);
  } else if (award.points && award.multiplier) {
    blame_checker(result, "the checker gave both a score and a multiplier");
  } else if (!worth && !award.points) {
    blame_checker(result, "the checker wrote no score.txt, and the group has no maximum");
  } else {
    result.score = award.points ? *award.points : *worth * award.multiplier.value_or(1);
    if (*result.score < 0 || (worth && exceeds(*result.score, *worth))) {
      blame_checker(result, fmt::format("the checker's score {} is out of range", *result.score));
    }
  }
}

class Scoring::Evaluation {
 public:
  Evaluation(const Scoring& scoring, const Sources& sources)
      : scoring_(scoring), sources_(sources) {}

  /// Absent if the group was not run.
  std::optional<Mark> evaluate(std::size_t index) {
    const Node& node = scoring_.nodes_[index];
    const Group& group = node.group;
    const std::size_t row = groups.size();
    if (index != 0) groups.push_back({.name = group.name, .max_score = group.max_score});
    if (!std::ranges::all_of(group.prerequisites, [&](auto& name) { return passed(name); })) {
      return std::nullopt;
    }

    std::vector<Mark> marks;
    bool all_ran = true;
    for (const Member& member : node.members) {
      const std::optional<Mark> mark =
          member.is_group ? evaluate(member.index) : mark_of(sources_.test(member.index));
      all_ran = all_ran && mark;
      if (mark && mark->verdict == Verdict::JE) return mark;
      if (!is_ignored_sample(node, member)) marks.push_back(mark.value_or(Mark{}));
      if (mark && mark->verdict != Verdict::AC && stops_at_failure(group, member, *mark)) break;
    }
    Mark mark = combine(group, marks, all_ran);
    mark.score = rounded(mark.score);
    if (all_ran && mark.verdict == Verdict::AC) passed_.insert(group.name);
    if (index != 0) groups[row] = {group.name, mark.verdict, mark.score, group.max_score};
    return mark;
  }

  std::vector<GroupResult> groups;

 private:
  /// A group without tests cannot fail.
  bool passed(const std::string& name) const {
    const auto found = scoring_.node_by_name_.find(name);
    return passed_.contains(name) || found == scoring_.node_by_name_.end() ||
           scoring_.nodes_[found->second].members.empty();
  }

  bool is_ignored_sample(const Node& node, const Member& member) const {
    return &node == scoring_.nodes_.data() && member.is_group &&
           scoring_.nodes_[member.index].group.name == "sample" &&
           std::ranges::count(node.group.legacy.flags, "ignore_sample") > 0;
  }

  /// A failed subgroup may still score something, and so may a test that fails only by its spacing.
  static bool stops_at_failure(const Group& group, const Member& failed, const Mark& mark) {
    if (group.aggregation == Aggregation::Grader) return group.legacy.break_on_reject;
    return mark.spacing_credit == 0 &&
           (group.aggregation == Aggregation::PassFail ||
            (group.aggregation != Aggregation::Sum && !failed.is_group));
  }

  Mark combine(const Group& group, const std::vector<Mark>& marks, bool all_ran) const {
    if (group.aggregation == Aggregation::Grader) {
      return group.legacy.custom ? sources_.custom_grader(group, marks)
                                 : default_grade(group.legacy.flags, marks);
    }
    Mark mark{first_error_of(marks)};
    if (group.aggregation == Aggregation::Product) {
      const double whole = mark.score = group.max_score.value_or(0);
      for (const Mark& member : marks) mark.score *= whole > 0 ? member.score / whole : 0;
    } else if (group.aggregation != Aggregation::PassFail) {
      mark.score = combined_score(group.aggregation == Aggregation::Min ? "min" : "sum", marks);
    } else if (all_ran) {
      double share = 1;
      for (const Mark& member : marks) {
        if (member.verdict != Verdict::AC) share = std::min(share, member.spacing_credit);
      }
      mark.score = group.max_score.value_or(0) * share;
    }
    if (group.max_score && exceeds(mark.score, *group.max_score)) {
      return {Verdict::JE, 0,
              fmt::format("group '{}' scored {}, above its maximum", group.name, mark.score)};
    }
    return mark;
  }

  const Scoring& scoring_;
  const Sources& sources_;
  std::set<std::string> passed_;
};

void Scoring::evaluate(const Sources& sources, Result& result) const {
  Mark mark;
  if (nodes_.empty()) {
    // Only the later tests can show whether spacing is all that is wrong.
    for (std::size_t i = 0; i < problem_.tests.size(); ++i) {
      const TestResult& test = sources.test(i);
      if (test.verdict == Verdict::AC) continue;
      mark = mark_of(test);
      if (!test.spacing_credit) break;
    }
  } else {
    Evaluation evaluation(*this, sources);
    mark = evaluation.evaluate(0).value_or(Mark{});
    if (problem_.scored && mark.verdict != Verdict::JE) {
      result.score = mark.score;
      if (nodes_[0].group.legacy.scores_only_accepted && mark.verdict != Verdict::AC) {
        // Where less is better, 0 would be the best score of all.
        result.score = problem_.lower_score_is_better ? std::nullopt : std::optional(0.0);
      }
      result.groups = std::move(evaluation.groups);
    }
  }
  result.verdict = mark.verdict;
  result.message = mark.fault;
}

}  // namespace gavel
