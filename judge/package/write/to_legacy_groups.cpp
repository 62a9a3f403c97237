#include <algorithm>
#include <set>

#include "judge/package/package_files.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/write/draft.hpp"

// The legacy format has no prerequisites. A group gets copies of the tests that it depends on,
// ahead of its own, and stops at the first that fails.

namespace gavel {
namespace {

class LegacyGroupMaker {
 public:
  explicit LegacyGroupMaker(PackageDraft& draft)
      : draft_(draft),
        old_groups_(std::exchange(draft.problem.groups, {})),
        old_tests_(std::exchange(draft.problem.tests, {})) {}

  void convert() {
    const Group& secret = *std::ranges::find(old_groups_, "secret", &Group::name);
    const bool needs_samples = !secret.prerequisites.empty();
    add_group("", secret.max_score, needs_samples, 0, {"first_error"});
    if (!needs_samples) draft_.problem.groups[0].legacy.flags.emplace_back("ignore_sample");
    for (const Group& group : old_groups_) {
      if (group.name.empty()) continue;
      if (std::ranges::count(old_groups_, group.name, &Group::parent) > 0) {
        convert_parent(group);
      } else {
        convert_leaf(group);
      }
    }
    if (draft_.format != PackageFormat::Legacy) return;
    // The legacy format gives no score to a group that is not accepted.
    for (Group& group : draft_.problem.groups) {
      if (!is_under(group.name, "secret") || group.legacy.break_on_reject) continue;
      group.legacy.flags.emplace_back("accept_if_any_accepted");
    }
  }

 private:
  void add_group(const std::string& name, std::optional<double> max_score, bool stops,
                 double accept_score, std::vector<std::string> flags) {
    draft_.problem.groups.push_back(
        {.name = name,
         .parent = parent_name(name),
         .aggregation = Aggregation::Grader,
         .max_score = max_score,
         .legacy = {
             .break_on_reject = stops, .flags = std::move(flags), .accept_score = accept_score}});
  }

  void convert_parent(const Group& group) {
    if (group.aggregation == Aggregation::PassFail ||
        (group.name != "secret" && !group.prerequisites.empty())) {
      draft_.refuse("a group of groups that is pass-fail or has prerequisites",
                    "Export with --format icpc.");
    }
    add_group(group.name, group.max_score, false, 0,
              {"first_error", group.aggregation == Aggregation::Min ? "min" : "sum"});
  }

  void collect_prerequisites(const Group& group, std::set<std::string>& names) const {
    for (const std::string& name : group.prerequisites) {
      if (!names.insert(name).second) continue;
      collect_prerequisites(*std::ranges::find(old_groups_, name, &Group::name), names);
    }
  }

  void copy_required_tests(const Group& group, const std::string& into) {
    std::set<std::string> required;
    collect_prerequisites(group, required);
    for (Test test : old_tests_) {
      if (std::ranges::none_of(required,
                               [&](const auto& name) { return is_under(test.group, name); }))
        continue;
      test.name = child_name(into, last_name(test.group) + "-" + last_name(test.name));
      test.group = into;
      test.sample = false;
      test.points.reset();
      draft_.problem.tests.push_back(std::move(test));
    }
  }

  /// Returns whether they have points of their own.
  bool copy_own_tests(const Group& group, const std::string& into) {
    bool have_points = false;
    for (Test test : old_tests_) {
      if (test.group != group.name) continue;
      test.group = into;
      have_points |= test.points.has_value();
      draft_.problem.tests.push_back(std::move(test));
    }
    return have_points;
  }

  void convert_leaf(const Group& group) {
    const double worth = group.max_score.value_or(0);
    const bool has_prerequisites = group.name != "secret" && !group.prerequisites.empty();
    if (draft_.problem.checker_gives_scores && has_prerequisites) {
      draft_.refuse("prerequisites among groups that a validator scores",
                    "Export with --format icpc.");
    }
    const bool takes_best = group.aggregation == Aggregation::Grader;
    if (group.aggregation != Aggregation::Sum && !takes_best) {
      add_group(group.name, group.max_score, group.name != "sample", worth, {"first_error", "min"});
      if (has_prerequisites) copy_required_tests(group, group.name);
      copy_own_tests(group, group.name);
      return;
    }
    std::string own = group.name;
    if (has_prerequisites) {
      own += "/tests";
      add_group(group.name, group.max_score, true, 0, {"first_error", "sum"});
      add_group(group.name + "/required", 0, true, 0, {"first_error", "min"});
      copy_required_tests(group, group.name + "/required");
    }
    const bool have_points = copy_own_tests(group, own);
    add_group(own, group.max_score, false, worth,
              {"first_error", takes_best                        ? "max"
                              : have_points || !group.max_score ? "sum"
                                                                : "avg"});
    if (have_points) isolate_tests(draft_.problem, own);
  }

  PackageDraft& draft_;
  std::vector<Group> old_groups_;
  std::vector<Test> old_tests_;
};

}  // namespace

void make_legacy_groups(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const auto is_unbounded = [&](const Test& test) {
    return test.group == "sample" ||
           !std::ranges::find(problem.groups, test.group, &Group::name)->max_score;
  };
  problem.checker_gives_scores = std::ranges::all_of(problem.tests, is_unbounded);
  if (jury_gives_scores(problem) && !problem.checker_gives_scores) {
    draft.refuse("a validator's score as a part of a test's maximum", "Export with --format icpc.");
  }
  LegacyGroupMaker(draft).convert();
  draft.first_failure_decides = true;
}

}  // namespace gavel
