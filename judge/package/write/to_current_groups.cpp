#include <algorithm>

#include <fmt/format.h>

#include "judge/package/icpc/legacy_scores.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/write/draft.hpp"

// Legacy graders can say more than the groups of 2025-09 can. Only what scores the same in both is
// converted, which the usual recipe for subtasks does.

namespace gavel {
namespace {

[[noreturn]] void refuse_grading(const PackageDraft& draft, const Group& group, const char* what) {
  draft.refuse(fmt::format("{} (data/{})", what, group.name), "Export with --format legacy.");
}

bool forgives_failures(const Group& group) {
  return has_flag(group.legacy, "always_accept") ||
         has_flag(group.legacy, "accept_if_any_accepted");
}

void drop_unscored_groups(PackageDraft& draft) {
  for (const Group& group : draft.problem.groups) {
    if (forgives_failures(group) || has_flag(group.legacy, "ignore_sample")) {
      refuse_grading(draft, group, "a submission that is accepted though it fails a test");
    }
  }
  draft.problem.groups.clear();
  for (Test& test : draft.problem.tests) test.group.clear();
}

Group convert_test_group(const PackageDraft& draft, const Group& old) {
  const Problem& problem = draft.problem;
  const bool is_single = std::ranges::count(problem.tests, old.name, &Test::group) == 1;
  const std::string mode = score_mode(old.legacy);
  Group group{.name = old.name, .parent = old.parent, .aggregation = Aggregation::Sum};
  if (!problem.checker_gives_scores) group.max_score = old.max_score;
  if (is_single || mode == "min") {
    group.aggregation = problem.checker_gives_scores ? Aggregation::Min : Aggregation::PassFail;
  } else if (old.legacy.break_on_reject) {
    refuse_grading(draft, old, "a score for the tests before the first failure");
  } else if (mode == "max" || (mode == "avg" && problem.checker_gives_scores)) {
    refuse_grading(draft, old, "the best or the mean of scores");
  }
  return group;
}

/// The first is `secret`.
std::vector<Group> convert_secret_groups(const PackageDraft& draft, const Group& secret) {
  const Problem& problem = draft.problem;
  if (std::ranges::count(problem.groups, "secret", &Group::parent) == 0) {
    return {convert_test_group(draft, secret)};
  }
  const std::string mode = score_mode(secret.legacy);
  if ((mode != "sum" && mode != "min") ||
      std::ranges::count(problem.tests, "secret", &Test::group) > 0) {
    refuse_grading(draft, secret, "this way of combining groups");
  }
  std::vector<Group> groups = {
      {.name = "secret", .aggregation = mode == "sum" ? Aggregation::Sum : Aggregation::Min}};
  if (!problem.checker_gives_scores) groups[0].max_score = secret.max_score;
  for (const Group& old : problem.groups) {
    if (old.parent.starts_with("secret/")) refuse_grading(draft, old, "groups within groups");
    if (old.parent != "secret") continue;
    Group group = convert_test_group(draft, old);
    if (secret.legacy.break_on_reject) {
      if (forgives_failures(old))
        refuse_grading(draft, old, "a failed group that counts as passed");
      if (groups.size() > 1) group.prerequisites = {groups.back().name};
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

/// Whether a failed test can make this group's verdict a rejection though other tests have scored.
bool any_failure_rejects(const Problem& problem, const Group& group) {
  if (forgives_failures(group)) return false;
  return std::ranges::count(problem.tests, group.name, &Test::group) > 0 ||
         std::ranges::any_of(problem.groups, [&](const Group& member) {
           return member.parent == group.name && any_failure_rejects(problem, member);
         });
}

/// Where a rejected submission scores nothing, only one that passes every test scores.
std::vector<Group> as_one_pass_fail_group(const PackageDraft& draft, const Group& secret) {
  const auto forgives_secret_test = [](const Group& group) {
    return group.name.starts_with("secret/") && forgives_failures(group);
  };
  if (draft.problem.checker_gives_scores || !secret.max_score ||
      std::ranges::any_of(draft.problem.groups, forgives_secret_test)) {
    refuse_grading(draft, secret, "scores that are lost when a test fails");
  }
  return {{.name = "secret", .max_score = secret.max_score}};
}

}  // namespace

void make_current_groups(PackageDraft& draft) {
  Problem& problem = draft.problem;
  for (const Group& group : problem.groups) {
    if (group.legacy.custom) refuse_grading(draft, group, "a custom grader");
    if (group.legacy.reject_score != 0) refuse_grading(draft, group, "a score for a failed test");
  }
  if (!problem.scored) return drop_unscored_groups(draft);
  const Group& root = problem.groups[0];
  if (problem.lower_score_is_better) refuse_grading(draft, root, "a score to minimise");

  const auto sample = std::ranges::find(problem.groups, "sample", &Group::name);
  const auto secret = std::ranges::find(problem.groups, "secret", &Group::name);
  const bool samples_count =
      sample != problem.groups.end() && !has_flag(root.legacy, "ignore_sample");
  if (secret == problem.groups.end() || (samples_count && sample->max_score != 0)) {
    refuse_grading(draft, root, "points for the samples");
  }
  if (samples_count && score_mode(root.legacy) != "sum" && score_mode(root.legacy) != "max") {
    refuse_grading(draft, root, "this way of combining groups");
  }
  const bool needs_all = root.legacy.scores_only_accepted && !forgives_failures(root);
  std::vector<Group> groups = needs_all && any_failure_rejects(problem, *secret)
                                  ? as_one_pass_fail_group(draft, *secret)
                                  : convert_secret_groups(draft, *secret);
  if (sample != problem.groups.end() &&
      (root.legacy.break_on_reject || (needs_all && samples_count)) &&
      !forgives_failures(*sample)) {
    groups[0].prerequisites = {"sample"};
  }
  if (forgives_failures(root) || forgives_failures(*secret)) {
    draft.note("a partial solution keeps its score, but is no longer called accepted",
               "Export with --format legacy to keep that too.");
  }
  problem.checker_gives_scores = false;
  problem.grader.reset();
  set_scored_groups(problem, std::move(groups));
}

}  // namespace gavel
