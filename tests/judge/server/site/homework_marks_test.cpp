// Homework gives the marks that `batch` gives, whatever kind of exercise it sets.

#include "tests/judge/server/site/school.hpp"

namespace gavel::testing {
namespace {

/// Has ada hand in the program as homework on the exercise. Returns her mark in the gradebook,
/// which the class report must have too.
double homework_mark(const Files& exercise, const std::string& language, const std::string& name,
                     const std::string& source) {
  School school(placed_in("sum", exercise));
  const std::string contest =
      "/contests/" + school.set_for_red({{"homework", Json{{"late_window_ms", 0}}}});
  const Json sent =
      school.ada.post(contest + "/submissions", solution_json(source, "A", language, name));
  school.ada.await_state("/submissions/" + text_of(sent.at("id")));
  const Json mark = school.tam.get("/groups/1/gradebook").at("students").at(0).at("total");

  Visitor::granted(school.tam.send("POST /site" + contest + "/report", ""));
  const Json report = school.tam.await(
      contest + "/report", [](const Json& each) { return each.at("state") != "working"; });
  EXPECT_EQ(report.at("state"), "done") << report;
  EXPECT_THAT(school.tam.send("GET /site" + contest + "/report/grades.csv").body,
              HasSubstr(fmt::format(R"("ada","ada",,{},)", mark.to_number<double>())));
  return mark.to_number<double>();
}

TEST(HomeworkMarks, GiveCreditForAnOutputThatIsRightApartFromSpacing) {
  const Files exercise = {{"1.in", "1\n5\n"},
                          {"1.out", " 5\n"},
                          {"2.in", "1\n6\n"},
                          {"2.out", "6\n"},
                          {"gavel.yaml", "spacing: 25%"}};
  EXPECT_EQ(homework_mark(exercise, "c", "a.c", sum_solution()), 62.5);
}

TEST(HomeworkMarks, ScoreASubtaskAsAWhole) {
  const Files exercise = {{"problem.yaml", sum_problem_yaml() + "type: scoring\n"},
                          {"data/secret/easy/test_group.yaml", "max_score: 30"},
                          {"data/secret/easy/1.in", "1\n5\n"},
                          {"data/secret/easy/1.ans", "5\n"},
                          {"data/secret/hard/test_group.yaml", "max_score: 70"},
                          {"data/secret/hard/1.in", "1\n6\n"},
                          {"data/secret/hard/1.ans", "6\n"},
                          {"data/secret/hard/2.in", "1\n-6\n"},
                          {"data/secret/hard/2.ans", "-6\n"}};
  EXPECT_EQ(homework_mark(exercise, "c", "a.c", sum_solution("sum = labs(sum);")), 30);
}

TEST(HomeworkMarks, AddUpThePointsOfUnitTests) {
  const Files exercise = {{"gavel.yaml", "unit_tests: [test_twice.py]\npoints: {test_positive: 3}"},
                          {"test_twice.py",
                           "from twice import twice\ndef test_positive(): assert twice(2) == 4\n"
                           "def test_negative(): assert twice(-2) == -4\n"},
                          {"submissions/accepted/twice.py", "def twice(n): return 2 * n\n"}};
  EXPECT_EQ(homework_mark(exercise, "python3", "twice.py", "def twice(n): return n * n\n"), 3);
}

TEST(HomeworkMarks, CountTheTestsOfAnInteractiveProblem) {
  const Files exercise = {
      {"problem.yaml", sum_problem_yaml("time_limit: 5") + "type: interactive\n"},
      {"output_validator/ask.py", R"(import sys
number = open(sys.argv[1]).read().strip()
print(1, number, flush=True)
sys.exit(42 if input() == number else 43)
)"},
      {"data/secret/1.in", "-5\n"},
      {"data/secret/1.ans", ""},
      {"data/secret/2.in", "5\n"},
      {"data/secret/2.ans", ""}};
  EXPECT_EQ(homework_mark(exercise, "c", "a.c", sum_solution("sum = labs(sum);")), 50);
}

}  // namespace
}  // namespace gavel::testing
