#include "tests/judge/server/site/running_site.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

Files plain_sum(const std::string& number) {
  return {{"1.in", "1\n" + number + "\n"}, {"1.out", number + "\n"}};
}

TEST(Library, KeepsVersionsAndCollectsTheFilesOfRemovedOnes) {
  RunningSite site{Files()};
  site.upload("sum", zip_of(plain_sum("11")));
  site.upload("sum", zip_of(plain_sum("22")));
  site.coach.post("/contests", cup_settings(nullptr));
  const Json judged = site.coach.judged("cup", sum_solution());
  EXPECT_EQ(site.upload("sum", zip_of(plain_sum("33"))).at("number"), 3);
  site.restart();

  site.coach.post("/problems/sum/versions/1/restore");
  EXPECT_EQ(site.coach.send("DELETE /site/problems/sum/versions/1").status, 409);
  site.ask("DELETE /site/problems/sum/versions/2");
  site.ask("DELETE /site/problems/sum/versions/3");
  EXPECT_FALSE(site.has_blob("33\n"));
  const std::string test = "/inputs/" + text_of(judged.at("tests").at(0).at("detail").at("name"));
  const auto input_in = [&](const Json& holder) {
    return site.coach.send("GET /site/versions/" + text_of(holder.at("version")) + test).body;
  };
  EXPECT_EQ(input_in(judged), "1\n22\n");
  EXPECT_EQ(input_in(site.coach.get("/problems/sum")), "1\n11\n");
  EXPECT_EQ(site.coach.judged("cup", sum_solution()).at("verdict"), "AC");
}

TEST(Library, RemovesWhatIsUnusedAndArchivesTheRest) {
  RunningSite site;
  site.upload("mistake", zip_of(plain_sum("44")));
  site.upload("broken", "no zip");
  site.coach.post("/problems/broken/actions", {{"action", "discard"}});
  EXPECT_EQ(site.ask("DELETE /site/problems/mistake").at("outcome"), "removed");
  EXPECT_FALSE(site.has_blob("44\n"));
  EXPECT_EQ(site.ask("DELETE /site/problems/sum").at("outcome"), "archived");
  site.restart();
  EXPECT_TRUE(site.coach.get("/problems").as_array().empty());
  EXPECT_EQ(site.coach.try_post("/contests", cup_settings(nullptr)).status, 409);
  EXPECT_EQ(site.contestant("ada").judged("practice", sum_solution()).at("verdict"), "AC");
  site.coach.post("/problems/sum/actions", {{"action", "restore"}});
  site.ask("PUT /site/problems/sum", {{"title", "Añadir"}});
  EXPECT_EQ(site.coach.get("/problems?page=1&search=ANADIR").at("total"), 1);
  EXPECT_EQ(site.coach.get("/contests/practice/problems/A").at("title"), "Añadir");
}

TEST(Library, ShowsAStatementThatLiesBesidePlainTests) {
  RunningSite site{Files()};
  Files files = placed_in("sum", plain_sum("5"));
  files["sum/statement.md"] = "Add *them*. ![](img/a.svg)";
  files["sum/img/a.svg"] = "<svg/>";
  EXPECT_EQ(site.upload("sum", zip_of(files)).at("message"), "");
  EXPECT_THAT(text_of(site.coach.get("/problems/sum/page").at("statement").at("html")),
              HasSubstr("<em>them</em>"));
  EXPECT_EQ(site.coach.send("GET /site/problems/sum/page/statements/0/img/a.svg").body, "<svg/>");
}

TEST(Library, MakesAProblemFromAFormAndJudgesASolutionOnIt) {
  RunningSite site{Files()};
  Json form = boost::json::parse(R"({"title": "Süm: \"1\" #", "statement": "Add.\n",
      "time_limit_ms": 1500, "memory_limit_mib": 128,
      "tests": [{"input": "1\n5\n", "answer": "5\n", "sample": true},
                {"input": "4\n1 1 1 1\n", "answer": "4\n", "sample": false}]})");
  EXPECT_EQ(site.coach.post("/simple-problems", form).at("id"), "sum-1");
  EXPECT_EQ(site.coach.await("/problems/sum-1", is_prepared).at("message"), "");
  site.restart();
  EXPECT_EQ(site.coach.get("/simple-problems/sum-1"), form);
  EXPECT_EQ(site.coach.post("/simple-problems", form).at("id"), "sum-1-2");

  const Json trial =
      site.coach.post("/problems/sum-1/trials", {{"language", "c"}, {"source", kWrongSum}});
  const Json result = site.coach.await("/trials/" + text_of(trial.at("id")), [](const Json& one) {
    return !one.at("verdict").is_null();
  });
  EXPECT_EQ(result.at("tests").at(0).at("verdict"), "AC");
  EXPECT_EQ(result.at("tests").at(1).at("verdict"), "WA");
  form.at("tests").as_array().pop_back();
  EXPECT_THAT(site.coach.try_post("/simple-problems", form).body, HasSubstr("not a sample"));
}

}  // namespace
}  // namespace gavel::testing
