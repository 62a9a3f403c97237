#include <algorithm>
#include <set>

#include "judge/package/cms/export.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

const Group& group_called(const Problem& problem, const std::string& name) {
  return *std::ranges::find(problem.groups, name, &Group::name);
}

/// Adds the tests that must all be accepted before this group is run.
void add_required_tests(const Problem& problem, const Group& group, std::set<std::string>& seen,
                        std::vector<std::size_t>& tests) {
  for (const std::string& name : group.prerequisites) {
    if (!seen.insert(name).second) continue;
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
      if (is_under(problem.tests[i].group, name)) tests.push_back(i);
    }
    const auto required = std::ranges::find(problem.groups, name, &Group::name);
    if (required != problem.groups.end()) add_required_tests(problem, *required, seen, tests);
  }
  if (!group.name.empty())
    add_required_tests(problem, group_called(problem, group.parent), seen, tests);
}

bool may_score_in_part(const Problem& problem) {
  return problem.communication || jury_gives_scores(problem) ||
         std::ranges::count(problem.checkers, Protocol::Cms, &JuryProgram::protocol) > 0;
}

}  // namespace

std::vector<Subtask> subtasks_for_cms(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  std::map<std::string, std::vector<std::size_t>> members;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    members[problem.scored ? problem.tests[i].group : ""].push_back(i);
  }
  if (!problem.scored) return {{.points = 100, .tests = members[""]}};

  const char* remedy = "Export with --format icpc.";
  std::vector<Subtask> subtasks;
  for (const Group& group : problem.groups) {
    if (!group.max_score) draft.refuse("a score without a maximum", remedy);
    const auto is_child = [&](const Group& other) {
      return !other.name.empty() && other.parent == group.name;
    };
    if (group.aggregation != Aggregation::Sum && std::ranges::any_of(problem.groups, is_child)) {
      draft.refuse("groups whose scores are not added up", remedy);
    }
    std::vector<std::size_t> required;
    std::set<std::string> seen;
    add_required_tests(problem, group, seen, required);
    if (!required.empty() && may_score_in_part(problem)) {
      draft.refuse("prerequisites beside a checker that gives parts of a score", remedy);
    }
    const std::vector<std::size_t>& own = members[group.name];
    const auto add = [&](double points, std::vector<std::size_t> tests) {
      tests.insert(tests.begin(), required.begin(), required.end());
      subtasks.push_back({group.name, points, std::move(tests)});
    };
    if (group.aggregation == Aggregation::Sum) {
      const double share = *group.max_score / static_cast<double>(own.size());
      for (const std::size_t test : own) add(problem.tests[test].points.value_or(share), {test});
    } else if (!own.empty()) {
      add(*group.max_score, own);
    }
  }
  return subtasks;
}

}  // namespace gavel
