#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

Files scored_task(const std::string& settings, Files files = {}) {
  files.insert(
      {{"problem.yaml",
        "problem_format_version: 2025-09\nname: Task\ntype: scoring\nlimits: {time_limit: 5}"},
       {"gavel.yaml", settings},
       {"data/secret/1.in", "1\n5\n"},
       {"data/secret/1.ans", "5\n"},
       {"data/secret/2.in", "1\n7\n"},
       {"data/secret/2.ans", "7\n"}});
  return placed_in("task", files);
}

TEST(OutputOnly, KeepsTheScoreOfAMissingAnswer) {
  RunningSite site{scored_task("output_only: true")};
  const auto answer = [](const char* name, const char* base64) {
    return Json{
        {"problem", "A"},
        {"language", "answers"},
        {"files", boost::json::array{boost::json::object{{"name", name}, {"base64", base64}}}}};
  };
  const auto score = [](Visitor& visitor, const Json& body) {
    const Json sent = visitor.post("/contests/practice/submissions", body);
    return visitor.await_state("/submissions/" + text_of(sent.at("id")))
        .at("score")
        .to_number<double>();
  };
  Visitor ada = site.contestant("ada");
  EXPECT_THAT(boost::json::serialize(ada.get("/contests/practice/problems/A")),
              HasSubstr("input_2.txt"));
  EXPECT_EQ(score(ada, answer("output_1.txt", "NQ==")), 50);
  EXPECT_EQ(score(ada, answer("notes.pdf", "NQ==")), 0);
  EXPECT_EQ(score(ada, answer("2.out", "Nw==")), 100);
  EXPECT_EQ(score(ada, answer("output_1.txt", "Nw==")), 50);
  Visitor bo = site.contestant("bo");
  EXPECT_EQ(score(bo, answer("output_1.txt", "NQ==")), 50);
  EXPECT_EQ(bo.try_post("/contests/practice/runs", answer("output_1.txt", "NQ==")).status, 400);
  EXPECT_EQ(
      bo.try_post("/contests/practice/submissions", solution_json(sum_solution(), "A")).status,
      400);
}

TEST(Communication, IsJudgedOnTheSite) {
  RunningSite site{scored_task("communication: {manager: manager.py}", {{"manager.py", R"(import sys
task = sys.stdin.read()
with open(sys.argv[2], "w") as question: question.write(task)
print(int(open(sys.argv[1]).read().split() == task.split()[1:]))
)"}})};
  EXPECT_EQ(
      site.contestant("ada").judged("practice", sum_solution()).at("score").to_number<double>(),
      100);
}

}  // namespace
}  // namespace gavel::testing
