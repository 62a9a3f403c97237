// Files that hold many problems, and a contest's booklet.

#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

/// Two problems that `sum_solution` solves, and between them one without tests.
std::string fps_set() {
  const auto item = [](const std::string& title, const std::string& tests) {
    return "<item><title>" + title +
           "</title><time_limit unit='s'>5</time_limit>"
           "<memory_limit unit='mb'>256</memory_limit><description>Add up.</description>" +
           tests + "</item>";
  };
  const std::string tests = "<test_input>1\n5\n</test_input><test_output>5\n</test_output>";
  return "<?xml version='1.0'?><fps version='1.4'>" + item("First", tests) + item("Empty", "") +
         item("Third", tests) + "</fps>";
}

TEST(ProblemSets, AreServedAsTheyAre) {
  RunningSite site{Files{{"set.xml", fps_set()}}};
  EXPECT_THAT(joined(site.warnings, "\n"), HasSubstr("set.xml/2"));
  site.restart();
  EXPECT_EQ(site.coach.get("/problems/set-3").at("number"), 1);
  EXPECT_EQ(site.coach.get("/contests/practice/problems/B").at("title"), "Third");
  EXPECT_EQ(site.coach.send("POST /site/problems?replace=1&name=set.xml", fps_set()).status, 409);
}

TEST(ProblemSets, AreUploadedAsTheyAre) {
  RunningSite site{Files()};
  const Json reply =
      Visitor::granted(site.coach.send("POST /site/problems?name=set.xml", fps_set()));
  EXPECT_EQ(reply.at("id"), "set-1");
  EXPECT_THAT(text_of(reply.at("skipped").at(0)), ::testing::StartsWith("set.xml/2"));
  EXPECT_EQ(site.coach.await("/problems/set-3", is_prepared).at("state"), "ready");
  site.coach.post("/contests", cup_settings(nullptr, "set-3"));
  EXPECT_EQ(site.coach.judged("cup", sum_solution()).at("verdict"), "AC");
}

TEST(Booklet, IsOfferedToOrganisers) {
  RunningSite site{Files{{"set.xml", fps_set()}}};
  EXPECT_THAT(site.coach.send("GET /site/contests/practice/booklet.html").body,
              ::testing::AllOf(HasSubstr("Third"), HasSubstr("Add up."), HasSubstr("256 MiB")));
  EXPECT_THAT(site.coach.send("GET /site/contests/practice/booklet.pdf").body,
              ::testing::StartsWith("%PDF"));
  EXPECT_EQ(site.contestant("ada").send("GET /site/contests/practice/booklet.html").status, 403);
}

TEST(Coursework, HoldsOnTheSite) {
  RunningSite site{
      Files{{"sum/1.in", "1\n5\n"}, {"sum/1.out", " 5\n"}, {"sum/gavel.yaml", "spacing: 50%"}}};
  const Json judged = site.contestant("ada").judged("practice", sum_solution());
  EXPECT_EQ(judged.at("verdict"), "WA");
  EXPECT_EQ(judged.at("tests").at(0).at("spacing_credit"), 0.5);
}

}  // namespace
}  // namespace gavel::testing
