#include "judge/base/hash.hpp"
#include "judge/contest/schedule.hpp"
#include "judge/statement/statement.hpp"
#include "tests/judge/server/site/running_site.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

TEST(Rejudges, ShowWhoMovesUnderANewVersionAndChangeNothingUntilApplied) {
  RunningSite site(placed_in("sum", sum_problem({{"tests.yaml", "-"},
                                                 {"input.yaml", "-"},
                                                 {"data/secret/1.in", "1\n5\n"},
                                                 {"data/secret/1.ans", "5\n"}})));
  Visitor ada = site.contestant("ada");
  Visitor bo = site.contestant("bo");
  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  EXPECT_EQ(ada.judged("cup", kWrongSum).at("verdict"), "AC");
  bo.judged("cup", sum_solution());
  const Json version = site.upload("sum", zip_of(sum_problem())).at("version");

  site.coach.post("/contests/cup/rejudges", {{"problem", "A"}});
  site.coach.post("/rejudges/1/drop");
  site.coach.post("/contests/cup/rejudges", {{"verdict", "AC"}});
  site.restart();
  EXPECT_EQ(site.coach.get("/problems").at(0).at("version"), version);
  const Json preview = site.coach.await_state("/rejudges/2", "ready");
  ASSERT_EQ(preview.at("changes").as_array().size(), 1U);
  EXPECT_EQ(preview.at("changes").at(0).at("verdict"), "WA");
  EXPECT_EQ(preview.at("moves").at(0).at("name"), "ada");
  EXPECT_EQ(preview.at("moves").at(0).at("after").at("rank"), 2);
  EXPECT_EQ(ada.get("/submissions/1").at("verdict"), "AC");
  EXPECT_EQ(site.coach.get("/submissions/1?rejudge=2").at("verdict"), "WA");
  EXPECT_EQ(ada.send("GET /site/submissions/1?rejudge=2").status, 403);

  site.coach.post("/rejudges/2/apply");
  EXPECT_EQ(ada.get("/submissions/1").at("verdict"), "WA");
  EXPECT_EQ(ada.get("/contests/cup/standings").at("rows").at(0).at("name"), "bo");
  EXPECT_EQ(site.coach.get("/rejudges/2").at("changes"), preview.at("changes"));
  EXPECT_EQ(ada.get("/submissions/1").at("earlier").at("verdict"), "AC");
  EXPECT_EQ(ada.get("/contests/cup/clarifications").at(0).at("text"),
            "Your submission 1 was judged again: accepted became wrong answer.");
  EXPECT_TRUE(bo.get("/contests/cup/clarifications").as_array().empty());
  site.server->site().inspect([&](const Records& records) {
    EXPECT_NE(records.history->judging(1).problem_version, text_of(version));
    EXPECT_EQ(records.history->submission(1, SubmissionDetail::Judging).judging.problem_version,
              text_of(version));
  });
}

TEST(Rejudges, RefuseAFailedUploadAndAreOutdatedByANewVersion) {
  RunningSite site;
  site.coach.judged("practice", sum_solution());
  site.upload("sum", "no zip");
  EXPECT_THAT(site.coach.try_post("/contests/practice/rejudges").body, HasSubstr("the old tests"));
  site.coach.post("/problems/sum/actions", {{"action", "discard"}});
  EXPECT_EQ(site.coach.post("/contests/practice/rejudges").at("outdated"), false);
  site.upload("sum", zip_of(sum_problem({{"problem.yaml", sum_problem_yaml("time_limit: 2")}})));
  EXPECT_EQ(site.coach.get("/rejudges/1").at("outdated"), true);
}

TEST(Uploads, ThatFailSayWhyAndKeepTheWorkingVersion) {
  RunningSite site;
  const Json before = site.coach.get("/problems").at(0);
  for (const std::string& archive :
       {std::string("no zip"), zip_of({{"problem.yaml", "name: ["}})}) {
    const Json after = site.upload("sum", archive);
    EXPECT_EQ(after.at("state"), "failed");
    EXPECT_EQ(after.at("version"), before.at("version"));
    EXPECT_THAT(text_of(after.at("message")), ::testing::StartsWith("sum.zip"));
  }
  EXPECT_EQ(site.coach.send("POST /site/problems?name=sum.txt", "x").status, 400);
  EXPECT_EQ(site.contestant("ada").judged("practice", sum_solution()).at("verdict"), "AC");
}

TEST(JudgeErrors, CostNoPenaltyAndAreToldToOrganisersOnly) {
  RunningSite site(
      placed_in("sum", sum_problem({{"output_validator/check.c", "int main(void) { return 1; }\n"},
                                    {"tests.yaml", "-"},
                                    {"input.yaml", "-"},
                                    {"data/secret/1.in", "1\n5\n"},
                                    {"data/secret/1.ans", "5\n"}})));
  Visitor ada = site.contestant("ada");
  const Json judged = ada.judged("practice", sum_solution());
  EXPECT_EQ(judged.at("verdict"), "JE");
  EXPECT_EQ(judged.at("message"), "");
  EXPECT_NE(site.coach.get("/submissions/1").at("message"), "");
  const Json cell = ada.get("/contests/practice/standings").at("rows").at(0).at("cells").at(0);
  EXPECT_EQ(cell.at("tries"), 0);
  EXPECT_EQ(cell.at("pending"), 1);
  site.restart();
  EXPECT_THAT(boost::json::serialize(site.coach.get("/judging").at("warnings")),
              HasSubstr("1 submission ended in a judge error"));

  const Json listed = site.coach.get("/judging");
  EXPECT_EQ(listed.at("judge_errors").at(0).at("submission"), "1");
  site.coach.post("/contests/practice/rejudges");
  site.coach.await_state("/rejudges/1", "ready");
  site.coach.post("/rejudges/1/drop");
  EXPECT_EQ(site.coach.get("/judging").at("warnings"), listed.at("warnings"));
}

TEST(Results, AreExportedWithNamesKeptAsText) {
  RunningSite site;
  Visitor ada = site.visitor();
  ada.post("/register", {{"username", "ada"}, {"password", kPassword}, {"name", "=1+1, \"Ada\""}});
  ada.judged("practice", sum_solution());
  EXPECT_EQ(site.coach.send("GET /site/contests/practice/results.csv").body,
            "\xef\xbb\xbf"
            R"("rank","username","name","solved","penalty","A solved","A tries","A minute")"
            "\r\n"
            R"(1,"ada","'=1+1, ""Ada""",1,0,1,1,)"
            "\r\n");
  EXPECT_EQ(ada.get("/contests/practice/standings").at("rows").at(0).at("name"), "=1+1, \"Ada\"");
}

TEST(ServedFolder, LeavesOutABrokenProblemAndNoticesNewAndChangedOnes) {
  Files files = placed_in("sum", sum_problem());
  files["broken/problem.yaml"] = "name: [";
  files["notes.txt"] = "Not a problem.";
  RunningSite site(files);
  EXPECT_THAT(site.warnings, ::testing::ElementsAre(HasSubstr("broken is left out")));

  for (const auto& [name, content] : placed_in("served/a new one", sum_problem())) {
    site.folder.write(name, content);
  }
  site.folder.write("served/sum/problem.yaml", sum_problem_yaml("time_limit: 3.0"));
  site.restart();
  EXPECT_EQ(site.coach.get("/contests/practice").at("problems").at(1).at("label"), "B");
  EXPECT_EQ(site.coach.get("/contests/practice/problems/A").at("time_limit_ms").to_number<int>(),
            3000);
}

TEST(Uploads, DoNotReplaceAProblemOnShowUnasked) {
  RunningSite site;
  const Reply reply = site.coach.send("POST /site/problems?name=sum.zip", zip_of(sum_problem()));
  EXPECT_EQ(reply.status, 409);
  EXPECT_THAT(reply.body, HasSubstr("rename the archive"));
}

TEST(Uploads, OfTheSameVersionRestoreADamagedTest) {
  RunningSite site;
  const std::string hash = hash_of(sum_problem().at("data/sample/1.in"));
  site.folder.write("data/blobs/" + hash.substr(0, 2) + "/" + hash, "");
  EXPECT_EQ(site.coach.judged("practice", sum_solution()).at("verdict"), "JE");
  site.upload("sum", zip_of(sum_problem()));
  EXPECT_EQ(site.coach.judged("practice", sum_solution()).at("verdict"), "AC");
}

TEST(ServedFolder, WarnsOfAStatementThatIsTooLongToShow) {
  RunningSite site(placed_in(
      "sum", sum_problem({{"statement/problem.en.md", std::string(kMaxStatementSize + 1, 'a')}})));
  EXPECT_THAT(text_of(site.coach.get("/problems").at(0).at("message")), HasSubstr("longer than"));
}

TEST(ServedFolder, PutsMoreThan500ProblemsIntoPractice) {
  RunningSite site;
  site.server->site().change([](const Records& records, Moment /*now*/) {
    Changes changes{.contests = {records.contests.at("practice")}};
    while (changes.contests[0].problems.size() < kContestProblemLimit) {
      LibraryProblem& copy = changes.problems.emplace_back(records.problems.at("sum"));
      copy.id = "p" + std::to_string(changes.problems.size());
      changes.contests[0].problems.push_back({copy.id, copy.id});
    }
    return changes;
  });
  fs::copy(site.folder / "served/sum", site.folder / "served/extra", fs::copy_options::recursive);
  site.restart();
  EXPECT_THAT(site.warnings, ::testing::IsEmpty());
  EXPECT_EQ(site.coach.get("/contests/practice").at("problem_count"), 501);
  EXPECT_EQ(site.coach.get("/problems").as_array().size(), 501);
}

TEST(Clarifications, AReplyToAnAnswerIsShownAndCanBeAnswered) {
  RunningSite site;
  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  Visitor ada = site.contestant("ada");
  const auto write = [](Visitor& author, const Json& reply_to) {
    const Json body = {{"text", "Well"}, {"reply_to_id", reply_to}};
    Visitor::granted(author.send("POST /api/contests/cup/clarifications", serialize(body)));
  };
  write(ada, nullptr);
  write(site.coach, "1");
  write(site.coach, "2");
  write(ada, "2");
  write(ada, "4");
  const Json shown = site.coach.get("/contests/cup/clarifications");
  boost::json::array threads;
  for (const Json& each : shown.as_array()) threads.push_back(each.at("reply_to"));
  EXPECT_EQ(serialize(threads), R"([null,"1","1",null,null])");

  site.act("end");
  for (const char* question : {"5", "4"}) {
    EXPECT_EQ(site.coach.try_post("/contests/cup/actions", {{"action", "finalize"}}).status, 409);
    site.coach.post("/contests/cup/clarifications", {{"text", "Yes"}, {"reply_to", question}});
  }
  site.act("finalize");
}

}  // namespace
}  // namespace gavel::testing
