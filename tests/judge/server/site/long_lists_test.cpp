#include <fmt/format.h>

#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

constexpr Id kManyTeams = 1200;
constexpr std::size_t kManyProblems = 60;

/// Team N, from 2 on, has submission N - 1, which is accepted if N is even.
void store_many_teams(Site& site) {
  const Blob source = site.store().put_blob(Blob::of_text("int main;"));
  site.change([&](const Records& records, Moment now) {
    Changes changes{.contests = {records.contests.at("practice")}};
    while (changes.contests[0].problems.size() < kManyProblems) {
      LibraryProblem& copy = changes.problems.emplace_back(records.problems.at("sum"));
      copy.id = fmt::format("p{}", changes.problems.size());
      changes.contests[0].problems.push_back({copy.id, copy.id});
    }
    for (Id id = 2; id < 2 + kManyTeams; ++id) {
      const std::string name = id == 777 ? "Łucja GARCÍA" : fmt::format("Team {}", id);
      changes.teams.push_back({id, std::to_string(id), name});
      changes.accounts.push_back({id, fmt::format("u{}", id), name, AccountRole::Contestant, id});
      changes.participants.push_back({"practice", id, true});
      changes.submissions.push_back({id - 1,
                                     "practice",
                                     "sum",
                                     id,
                                     now,
                                     SubmissionMode::Practice,
                                     {.files = {{"a.c", source}}, .language = "c"},
                                     id});
      changes.judgings.push_back({.id = id - 1,
                                  .submission_id = id - 1,
                                  .ended = now,
                                  .verdict = id % 2 == 0 ? Verdict::AC : Verdict::WA});
    }
    return changes;
  });
}

TEST(LongLists, ArePagedAndSearchedWithoutAccentsOrCase) {
  RunningSite site;
  store_many_teams(site.server->site());
  EXPECT_EQ(site.coach.get("/accounts?page=25").at("accounts").as_array().size(), 1U);
  EXPECT_EQ(site.coach.get("/accounts?page=1&search=garcia+lucja").at("accounts").at(0).at("id"),
            "777");
  EXPECT_EQ(site.coach.send("GET /site/accounts?page=0").status, 400);

  const std::string standings = "/contests/practice/standings";
  const Json page = site.coach.get(standings + "?page=13&columns=3");
  EXPECT_EQ(page.at("total"), kManyTeams);
  EXPECT_EQ(page.at("rows").at(0).at("rank"), 601);
  EXPECT_EQ(page.at("rows").at(0).at("cells").as_array().size(), 8U);
  EXPECT_EQ(site.coach.get(standings + "?page=1&search=u777").at("rows").at(0).at("username"),
            "u777");
  EXPECT_EQ(site.visitor().get(standings + "?page=1&search=u777").at("total"), 0);

  const Json older = site.coach.get("/contests/practice/submissions?verdict=WA&before=102");
  EXPECT_EQ(older.at("submissions").at(49).at("id"), "2");
  EXPECT_EQ(older.at("more"), false);
}

TEST(LongLists, AreStreamedWholeWhereARouteMustGiveEverything) {
  RunningSite site;
  store_many_teams(site.server->site());
  const auto streamed = [&](const std::string& path) {
    const Reply reply = site.coach.send("GET " + path);
    EXPECT_TRUE(reply.headers.contains("transfer-encoding")) << path;
    return reply.body;
  };
  const std::string api = "/api/contests/practice/";
  for (const char* name : {"submissions", "judgements"}) {
    EXPECT_EQ(boost::json::parse(streamed(api + name)).as_array().size(), kManyTeams);
  }
  EXPECT_EQ(boost::json::parse(streamed(api + "submissions?team_id=1201")).at(0).at("id"), "1200");
  const Json scoreboard = boost::json::parse(streamed(api + "scoreboard"));
  EXPECT_EQ(scoreboard.at("rows").at(kManyTeams - 1).at("problems").as_array().size(),
            kManyProblems);
  EXPECT_EQ(site.coach.get("/contests/practice/standings").at("rows").as_array().size(),
            kManyTeams);
  EXPECT_EQ(split(streamed(api + "event-feed?stream=false&types=judgements"), '{').size(),
            2 * kManyTeams + 1);

  site.contestant("absent");
  const std::string table =
      site.coach.send("GET /site/contests/practice/results.csv?absent=1").body;
  EXPECT_EQ(split(table, '\n').size(), kManyTeams + 3);
  EXPECT_EQ(table.rfind("\xef\xbb\xbf"), 0U);
  EXPECT_THAT(table, HasSubstr(R"("absent","absent",0,0,)"));
}

}  // namespace
}  // namespace gavel::testing
