#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/package/hydro/export.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {
namespace {

/// A group that has tests of its own.
struct WrittenSubtask {
  Group group;  ///< With the prerequisites of the groups around it too.
  std::vector<const Test*> tests;
};

std::vector<WrittenSubtask> subtasks_to_write(const Problem& problem) {
  std::vector<WrittenSubtask> subtasks;
  for (const Test& test : problem.tests) {
    const std::string name = problem.scored ? test.group : "";
    if (subtasks.empty() || subtasks.back().group.name != name) {
      subtasks.push_back({problem.scored ? *std::ranges::find(problem.groups, name, &Group::name)
                                         : Group{.max_score = 100}});
      for (const Group& outer : problem.groups) {
        if (outer.name == name || !is_under(name, outer.name)) continue;
        std::ranges::copy(outer.prerequisites,
                          std::back_inserter(subtasks.back().group.prerequisites));
      }
    }
    subtasks.back().tests.push_back(&test);
  }
  return subtasks;
}

std::set<std::size_t> required_ids(const std::vector<WrittenSubtask>& subtasks,
                                   const Group& group) {
  std::set<std::size_t> ids;
  for (const std::string& name : group.prerequisites) {
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
      if (is_under(subtasks[i].group.name, name)) ids.insert(i + 1);
    }
  }
  return ids;
}

}  // namespace

void check_groups_for_hydro(const PackageDraft& draft) {
  const Problem& problem = draft.problem;
  if (!problem.scored) return;
  for (const Group& group : problem.groups) {
    const bool has_groups = std::ranges::any_of(problem.groups, [&](const Group& inner) {
      return !inner.name.empty() && inner.parent == group.name;
    });
    if (!group.max_score) draft.refuse("a score without a maximum", "Export with --format icpc.");
    if (has_groups && group.aggregation != Aggregation::Sum) {
      draft.refuse("a group of groups that does not add their scores",
                   "Export with --format icpc.");
    }
  }
}

std::string write_hydro_subtasks(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  const std::vector<WrittenSubtask> subtasks = subtasks_to_write(problem);
  double total = 0;
  for (const WrittenSubtask& subtask : subtasks) total += *subtask.group.max_score;

  std::string config = problem.scored ? "subtasks:\n" : "pass_fail: true\nsubtasks:\n";
  for (std::size_t i = 0; i < subtasks.size(); ++i) {
    const auto& [group, tests] = subtasks[i];
    const double worth = *group.max_score;
    // Hydro runs a subtask that is worth nothing only if it is a sum, and gives one whose score is
    // 0 what the others leave of 100. Its cases share a fraction as 0 points each.
    const bool is_sum = worth == 0 || group.aggregation == Aggregation::Sum;
    config += fmt::format("  - id: {}\n    type: {}\n    score: {}\n", i + 1,
                          is_sum                                     ? "sum"
                          : group.aggregation == Aggregation::Grader ? "max"
                                                                     : "min",
                          worth == 0 && total < 100 ? 0.001 : worth);
    if (const std::set<std::size_t> ids = required_ids(subtasks, group); !ids.empty()) {
      config += fmt::format("    if: [{}]\n", fmt::join(ids, ", "));
    }
    config += "    cases:\n";
    for (std::size_t k = 0; k < tests.size(); ++k) {
      const Test& test = *tests[k];
      const std::string stem = fmt::format("{}-{}", i + 1, k + 1);
      draft.add("testdata/" + stem + ".in", test.input.value());
      draft.add("testdata/" + stem + ".out", test.answer.value());
      const double points = test.points.value_or(worth / static_cast<double>(tests.size()));
      config += fmt::format("      - {{input: {0}.in, output: {0}.out{1}}}\n", stem,
                            is_sum && points > 0 ? fmt::format(", score: {}", points) : "");
    }
  }
  return config;
}

}  // namespace gavel
