#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "judge/package/icpc/legacy_scores.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

/// Polygon counts a sample in a group like any test. Other formats need it in `sample` as well.
void copy_out_samples(Problem& problem) {
  std::vector<Test> samples;
  for (Test& test : problem.tests) {
    if (!test.sample || is_under(test.name, "sample")) continue;
    samples.push_back(test);
    samples.back().name = "sample/" + last_name(test.name);
    samples.back().group = "sample";
    samples.back().points.reset();
    test.sample = false;
  }
  if (samples.empty()) return;
  problem.tests.insert(problem.tests.begin(), samples.begin(), samples.end());
  problem.groups.insert(problem.groups.begin() + 1, {.name = "sample", .max_score = 0});
}

/// Where all tests of a group have the same points, they may as well share its maximum.
void drop_equal_points(Problem& problem) {
  for (const Group& group : problem.groups) {
    std::vector<Test*> members;
    for (Test& test : problem.tests) {
      if (test.group == group.name) members.push_back(&test);
    }
    if (std::ranges::all_of(members,
                            [&](const Test* test) { return test->points == members[0]->points; })) {
      for (Test* test : members) test->points.reset();
    }
  }
}

/// A group of 2025-09 cannot weigh its tests, so each run of equal points becomes a group.
void split_by_points(Problem& problem, const Group& whole) {
  std::vector<Group> pieces;
  std::optional<double> points;
  for (Test& test : problem.tests) {
    if (test.group != whole.name || !test.points) continue;
    if (std::exchange(points, test.points) != test.points) {
      pieces.push_back(whole);
      pieces.back().name = fmt::format("{}-{}", whole.name, last_name(test.name));
      pieces.back().max_score = 0;
    }
    *pieces.back().max_score += *std::exchange(test.points, std::nullopt);
    test.group = pieces.back().name;
  }
  if (pieces.empty()) return;
  std::vector<Group>& groups = problem.groups;
  groups.insert(groups.erase(std::ranges::find(groups, whole.name, &Group::name)), pieces.begin(),
                pieces.end());
  for (Group& group : groups) {
    if (std::erase(group.prerequisites, whole.name) == 0) continue;
    for (const Group& piece : pieces) group.prerequisites.push_back(piece.name);
  }
}

/// Gavel reads these, but other tools keep to the letter of the format.
void note_loose_groups(PackageDraft& draft) {
  std::vector<Group>& groups = draft.problem.groups;
  for (const Group& group : groups) {
    if (group.name.empty()) continue;
    if (group.max_score && *group.max_score != std::round(*group.max_score)) {
      draft.note(fmt::format("{} is worth {} points, and the format allows only whole numbers",
                             group.name, *group.max_score),
                 "Scale the points if the other judge refuses them.");
    }
    for (const std::string& name : group.prerequisites) {
      if (std::ranges::find(groups, name, &Group::name)->aggregation == Aggregation::PassFail)
        continue;
      draft.note(fmt::format("{} requires {}, and the format allows that only of a pass-fail group",
                             group.name, name),
                 "Export with --format legacy if the other judge refuses it.");
    }
    if (group.parent != "secret" && !group.parent.empty()) {
      draft.refuse("groups within groups", "Export with --format legacy.");
    }
  }
}

/// DOMjudge gives `accept_score` to a whole group, and ignores tests that lie beside subgroups.
void fit_groups_to_domjudge(PackageDraft& draft) {
  Problem& problem = draft.problem;
  if (problem.lower_score_is_better)
    draft.refuse("a score to minimise", "Export with --format legacy.");
  for (const Group& group : std::vector(problem.groups)) {
    if (group.legacy.custom) draft.refuse("a custom grader", "Export with --format legacy.");
    if (group.legacy.reject_score != 0)
      draft.refuse("a score for a failed test", "Export with --format legacy.");
    const bool is_mixed = std::ranges::count(problem.groups, group.name, &Group::parent) > 0;
    const bool counts_each = score_mode(group.legacy) != "min" && group.legacy.accept_score != 0 &&
                             !problem.checker_gives_scores &&
                             std::ranges::count(problem.tests, group.name, &Test::group) > 1;
    if (problem.scored && (is_mixed || counts_each)) isolate_tests(problem, group.name);
  }
}

}  // namespace

void isolate_tests(Problem& problem, const std::string& group) {
  const Group whole = *std::ranges::find(problem.groups, group, &Group::name);
  for (Test& test : problem.tests) {
    if (test.group != group) continue;
    if (!is_under(test.name, group)) test.name = child_name(group, last_name(test.name));
    Group own{.name = test.name,
              .parent = group,
              .aggregation = Aggregation::Grader,
              .legacy = {.flags = {"min"},
                         .accept_score = test.points.value_or(whole.legacy.accept_score)}};
    if (!problem.checker_gives_scores) own.max_score = own.legacy.accept_score;
    test.group = own.name;
    test.points.reset();
    problem.groups.push_back(std::move(own));
  }
}

void convert_groups(PackageDraft& draft) {
  Problem& problem = draft.problem;
  if (problem.groups.empty()) return;
  if (!draft.has_legacy_groups()) {
    copy_out_samples(problem);
    drop_equal_points(problem);
  }
  // Only legacy groups can take the best score of their tests, as a subtask of Hydro may.
  const bool takes_best =
      !draft.has_legacy_groups() &&
      std::ranges::count(problem.groups, Aggregation::Grader, &Group::aggregation) > 0;
  if (takes_best && draft.format == PackageFormat::Icpc) {
    draft.refuse("a group that takes the best score of its tests", "Export with --format legacy.");
  }
  if (draft.is_legacy() || takes_best) {
    if (!draft.has_legacy_groups()) make_legacy_groups(draft);
    if (draft.format == PackageFormat::Domjudge) fit_groups_to_domjudge(draft);
    return;
  }
  if (draft.has_legacy_groups() && draft.format == PackageFormat::Icpc) make_current_groups(draft);
  for (std::size_t i = 0; i < problem.groups.size(); ++i)
    split_by_points(problem, Group(problem.groups[i]));
  if (draft.format == PackageFormat::Icpc) note_loose_groups(draft);
}

}  // namespace gavel
