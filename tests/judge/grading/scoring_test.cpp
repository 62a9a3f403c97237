#include "judge/grading/scoring.hpp"

#include <gmock/gmock.h>

#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

/// Subtasks a (30 points) and b (70), with two tests each.
class Subtasks : public ::testing::Test {
 protected:
  Subtasks() {
    problem_.scored = true;
    problem_.groups = {{.aggregation = Aggregation::Sum, .max_score = 100},
                       {.name = "a", .max_score = 30},
                       {.name = "b", .max_score = 70}};
    for (const std::string group : {"a", "b"}) {
      for (const char* name : {"/1", "/2"}) {
        problem_.tests.push_back({.name = group + name, .group = group});
      }
    }
  }

  /// One letter per test: A is accepted, H accepted for half, W wrong and T too slow.
  Result scored(const std::string& letters) const {
    const Scoring scoring(problem_);
    Result result;
    auto take = [&](std::size_t i) -> const TestResult& {
      TestResult& test = result.tests.emplace_back(TestResult{.name = problem_.tests[i].name});
      test.verdict = letters[i] == 'W'   ? Verdict::WA
                     : letters[i] == 'T' ? Verdict::TLE
                                         : Verdict::AC;
      scoring.score_test(problem_.tests[i], letters[i] == 'H' ? Award{.multiplier = 0.5} : Award{},
                         test);
      return test;
    };
    scoring.evaluate({take, {}}, result);
    return result;
  }

  Group& b() { return problem_.groups[2]; }

  Problem problem_;
};

TEST_F(Subtasks, AreAllOrNothingByDefault) {
  EXPECT_EQ(scored("AAAA").score, 100);
  EXPECT_EQ(scored("AAAT").score, 30);
  const Result result = scored("WAAA");
  EXPECT_EQ(result.score, 70);
  EXPECT_EQ(result.verdict, Verdict::WA);
  EXPECT_EQ(result.tests.size(), 3);
}

TEST_F(Subtasks, MaySumTheirTestsOrTakeTheLeast) {
  b().aggregation = Aggregation::Sum;
  EXPECT_EQ(scored("AAWA").score, 65);
  EXPECT_EQ(scored("AAHA").score, 82.5);
  b().aggregation = Aggregation::Min;
  EXPECT_EQ(scored("AAHA").score, 65);
  EXPECT_EQ(scored("AAAW").score, 30);
}

TEST_F(Subtasks, AreNotRunWithoutTheirPrerequisites) {
  b().prerequisites = {"a"};
  const Result result = scored("AWAA");
  EXPECT_EQ(result.score, 0);
  EXPECT_EQ(result.tests.size(), 2);
  EXPECT_EQ(result.groups.at(1).verdict, std::nullopt);
}

TEST_F(Subtasks, MakeAnImpossibleScoreTheJurysFault) {
  const Result result = scored("HAAA");
  EXPECT_EQ(result.verdict, Verdict::JE);
  EXPECT_EQ(result.score, std::nullopt);
}

TEST(LegacyGrader, FollowsItsFlags) {
  const std::vector<Mark> marks = {{Verdict::AC, 10}, {Verdict::WA, 2}, {Verdict::RTE, 0}};
  EXPECT_EQ(default_grade({}, marks).verdict, Verdict::RTE);
  EXPECT_EQ(default_grade({}, marks).score, 12);
  EXPECT_EQ(default_grade({"first_error"}, marks).verdict, Verdict::WA);
  EXPECT_EQ(default_grade({"accept_if_any_accepted"}, marks).verdict, Verdict::AC);
  EXPECT_EQ(default_grade({"avg"}, marks).score, 4);
  EXPECT_EQ(default_grade({"min"}, marks).score, 0);
  EXPECT_EQ(default_grade({"max"}, marks).score, 10);
}

}  // namespace
}  // namespace gavel::testing
