// What an organiser is told before a change.

#include "tests/judge/server/site/running_site.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;

std::int64_t minutes_from_now(int count) {
  return (current_moment() + std::chrono::minutes(count)).time_since_epoch().count();
}

Json with_fields(Json settings, const boost::json::object& fields) {
  for (const auto& [name, value] : fields) settings.as_object()[name] = value;
  return settings;
}

TEST(Asking, NamesWhatAStartInThePastRevealsAndLeavesAWayBack) {
  RunningSite site{Files()};
  site.upload("sum", zip_of(sum_problem({{"solution/solution.en.md", "Add."}})));
  const Json planned = cup_settings(minutes_from_now(1440));
  EXPECT_EQ(site.preview("POST /site/contests", planned), "");
  site.coach.post("/contests", planned);
  const std::string put = "PUT /site/contests/cup";
  EXPECT_EQ(site.preview(put, with_fields(planned, {{"name", "Renamed"}})), "");
  EXPECT_EQ(site.preview(put, cup_settings(minutes_from_now(-5))),
            "Everyone can at once read Sum.\n");
  EXPECT_THAT(site.preview(put, with_fields(planned, {{"practice", true}})),
              HasSubstr("read the editorial of Sum"));
  Visitor ada = site.contestant("ada");
  EXPECT_EQ(ada.get("/contests/cup").at("problem_count"), 0);

  site.ask(put, cup_settings(minutes_from_now(-5)));
  ada.judged("cup", sum_solution());
  EXPECT_EQ(site.coach.send(put, serialize(planned)).status, 409);
  EXPECT_THAT(site.preview(put, planned), HasSubstr("The standings lose 1 submission."));
  site.ask(put + "?confirmed=1", planned);
  EXPECT_EQ(ada.send("GET /site/contests/cup/problems/A").status, 404);
  EXPECT_EQ(ada.send("GET /site/submissions/1").status, 404);
  site.act("start");
  EXPECT_EQ(ada.get("/contests/cup/standings").at("rows").at(0).at("solved"), 0);
}

TEST(Asking, CountsTheFrozenVerdictsThatAShorterFreezeShows) {
  RunningSite site;
  const Json frozen = cup_settings(minutes_from_now(-55));
  site.coach.post("/contests", frozen);
  site.contestant("ada").judged("cup", sum_solution());
  EXPECT_THAT(site.preview("PUT /site/contests/cup", with_fields(frozen, {{"freeze_ms", 60'000}})),
              AllOf(HasSubstr("no longer frozen"), HasSubstr("Everyone sees 1 frozen verdict.")));
}

TEST(Asking, SaysWhoMovesWhenAProblemIsTakenOutWhichThenKeepsItsLabel) {
  Files files = placed_in("sum", sum_problem());
  files.merge(placed_in("two", sum_problem()));
  files.merge(placed_in("three", sum_problem()));
  RunningSite site(files);
  const auto holding = [start = minutes_from_now(-5)](const boost::json::array& ids) {
    return with_fields(cup_settings(start), {{"problems", ids}});
  };
  EXPECT_EQ(site.preview("POST /site/contests", holding({"sum", "two"})),
            "Practice stops taking submissions for Sum and Sum.\n");
  site.coach.post("/contests", holding({"sum", "two"}));
  site.contestant("bo").post("/contests/cup/join");
  site.contestant("ada").judged("cup", sum_solution());
  const auto leader = [&] { return site.coach.get("/contests/cup/standings").at("rows").at(0); };
  EXPECT_EQ(leader().at("solved"), 1);

  const std::string put = "PUT /site/contests/cup";
  EXPECT_THAT(site.preview(put, holding({"two", "three"})),
              AllOf(HasSubstr("lose 1 submission"), HasSubstr("ada and bo (rank 2 to 1)")));
  site.ask(put, holding({"two", "three"}));
  EXPECT_EQ(leader().at("solved"), 0);
  site.restart();
  site.ask(put, holding({"two", "three", "sum"}));
  EXPECT_EQ(serialize(site.coach.get("/contests/cup/standings").at("problems")),
            R"(["B","C","A"])");
  EXPECT_EQ(leader().at("solved"), 1);
}

TEST(Asking, NamesTheContestsThatAnUploadChanges) {
  RunningSite site{Files()};
  EXPECT_EQ(site.preview("POST /site/problems?name=sum.zip"), "");
  site.upload("sum", zip_of(sum_problem()));
  site.coach.post("/contests", cup_settings(minutes_from_now(1440)));
  EXPECT_THAT(site.preview("POST /site/problems?name=sum.zip"),
              AllOf(HasSubstr("new version of Sum (sum)"), HasSubstr("will be used in Cup")));
}

TEST(VirtualRuns, GoOnThoughANewContestTakesTheirProblem) {
  RunningSite site;
  site.coach.post("/contests",
                  with_fields(cup_settings(minutes_from_now(-600)), {{"freeze_ms", 0}}));
  Visitor ada = site.contestant("ada");
  ada.post("/contests/cup/virtual");
  site.coach.post("/contests", with_fields(cup_settings(minutes_from_now(1440)), {{"id", "next"}}));
  EXPECT_EQ(ada.judged("cup", sum_solution()).at("mode"), "virtual");
}

}  // namespace
}  // namespace gavel::testing
