#include "judge/authoring/harden/worst_cases.hpp"

#include <gmock/gmock.h>

#include "judge/grading/prepare.hpp"
#include "judge/package/load.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

/// The solutions spin until their own CPU clock shows this, which load does not change.
constexpr double kSpinSeconds = 0.2;

/// Searches for the worst case of a solution whose only test, of three numbers, is on record as
/// taking no time at all.
WorstCaseSearch::Found search_with_stale_time(const std::string& twist) {
  const Folder folder(sum_problem({{"problem.yaml", sum_problem_yaml("time_limit: 10")},
                                   {"tests.yaml", "tests:\n  three: {random: {n: 3}}\n"},
                                   {"submissions/accepted/second.c", "-"}}));
  const PreparedProblem prepared = prepare_problem(shared_engine(), load_problem(folder.path()));
  const PreparedGrader grader(shared_engine(), prepared);
  const HardenOptions options;
  HardenContext context(grader, options);
  const Program program = source("slow.c", sum_solution(twist));
  SolutionSet solutions(context, program, context.compile(program, Role::Owner).value());
  NewTests new_tests(context, solutions);

  MeasuredSolution solution = solutions.all().at(0);
  solution.slowest_test = &context.problem().tests.at(0);
  solution.most_time = Duration::zero();
  return WorstCaseSearch(context, new_tests).search(solution, false, {}, Deadline(Duration()));
}

TEST(WorstCases, AStaleTimeDoesNotMakeTheTestsLookLight) {
  const WorstCaseSearch::Found found = search_with_stale_time(spin_for(kSpinSeconds));
  EXPECT_GT(to_seconds(found.worst.time_on_tests), kSpinSeconds / 2);
  EXPECT_FALSE(found.outweighs_tests);
}

TEST(WorstCases, AHeavierInputStaysHeavierWhenBothAreTimedAgain) {
  const WorstCaseSearch::Found found =
      search_with_stale_time("if (n > 3) " + spin_for(kSpinSeconds));
  EXPECT_GT(to_seconds(found.worst.time), kSpinSeconds / 2);
  EXPECT_TRUE(found.outweighs_tests);
  EXPECT_EQ(found.worst.finding, WorstCase::Finding::LightTests);
}

}  // namespace
}  // namespace gavel::testing
