#include "judge/report/class_advice.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// A comparison is pointed out if it changes at least one mark in this many.
constexpr std::size_t kManyMarksOneIn = 20;
/// In a larger class, a single mark is not many.
constexpr std::size_t kSmallClass = 4;

void add_comparison_advice(std::vector<std::string>& advice, const Assignment& assignment,
                           const std::vector<RowSummary>& rows, std::size_t index) {
  const Problem& problem = assignment.problems[index];
  const std::size_t programs = std::ranges::count_if(rows, [&](const RowSummary& row) {
    return row.works[index].result.verdict.value_or(Verdict::CE) != Verdict::CE;
  });
  std::set<std::pair<std::size_t, std::size_t>> said;
  for (std::size_t other = 0; other < kComparisons.size(); ++other) {
    std::size_t rise = 0;
    std::size_t fall = 0;
    for (const RowSummary& row : rows) {
      rise += row.works[index].change_under[other] > 0 ? 1 : 0;
      fall += row.works[index].change_under[other] < 0 ? 1 : 0;
    }
    const std::size_t changed = rise + fall;
    const bool many =
        changed * kManyMarksOneIn >= programs && changed > (programs > kSmallClass ? 1 : 0);
    // A comparison that changes just as much as an earlier one adds nothing.
    if (!many || !said.emplace(rise, fall).second) continue;
    std::vector<std::string> effects;
    // In a scored problem, a test may be worth nothing, or count only with its whole group.
    const auto add_effect = [&](std::size_t count, const char* of_marks, const char* of_tests) {
      if (count == 0) return;
      effects.push_back(fmt::format("{} would {}",
                                    counted(count, problem.scored ? "program" : "mark"),
                                    problem.scored ? of_tests : of_marks));
    };
    add_effect(rise, "rise", "pass more tests");
    add_effect(fall, "fall", "pass fewer tests");
    advice.push_back(fmt::format("{}{} {}. For that, {} gavel.yaml.",
                                 assignment.problems.size() > 1 ? problem.id + ": " : "",
                                 joined(effects, " and "), kComparisons[other].condition,
                                 kComparisons[other].setting));
  }
}

bool hides_every_test(const Problem& problem) {
  return !problem.coursework.unit_tests && !problem.coursework.shown_tests &&
         std::ranges::none_of(problem.tests,
                              [](const Test& test) { return test.sample || test.full_feedback; });
}

}  // namespace

std::vector<std::string> class_advice(const Assignment& assignment,
                                      const std::vector<RowSummary>& rows) {
  std::vector<std::string> advice;
  std::vector<const Problem*> hidden;
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    add_comparison_advice(advice, assignment, rows, i);
    if (hides_every_test(assignment.problems[i])) hidden.push_back(&assignment.problems[i]);
  }
  if (hidden.empty() || hidden[0]->tests.empty()) return advice;
  const std::string& name = hidden[0]->tests[0].name;
  advice.push_back(
      fmt::format("Students see no test{}. To show one, write `shown_tests: [{}]` in gavel.yaml.",
                  assignment.problems.size() > 1 ? " of " + hidden[0]->id : "",
                  name.substr(name.starts_with("secret/") ? name.find('/') + 1 : 0)));
  return advice;
}

}  // namespace gavel
