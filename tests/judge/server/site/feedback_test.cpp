#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

TEST(SiteFeedback, GivesAContestantWarningsAndAShownTestInFull) {
  RunningSite site(placed_in(
      "stars",
      {{"problem.yaml", "problem_format_version: 2025-09\nname: Stars\nlimits: {time_limit: 5}\n"},
       {"gavel.yaml", "spacing: 50%\ncompiler_flags: -Wall\nshown_tests: all\n"},
       {"data/secret/1.in", "2\n"},
       {"data/secret/1.ans", " *\n***\n"}}));
  site.coach.post("/contests", cup_settings(nullptr, "stars"));
  site.act("start");
  const Json judged = site.contestant("ada").judged(
      "cup", "#include <stdio.h>\nint main(void) { int spare; puts(\"*\\n***\"); }");
  EXPECT_THAT(text_of(judged.at("compile_log")), HasSubstr("unused variable"));
  const Json& test = judged.at("tests").at(0);
  EXPECT_EQ(test.at("verdict"), "WA");
  EXPECT_EQ(test.at("spacing_credit"), 0.5);
  EXPECT_EQ(test.at("detail").at("input_excerpt"), "2\n");
  EXPECT_EQ(test.at("detail").at("answer_excerpt"), " *\n***\n");
}

}  // namespace
}  // namespace gavel::testing
