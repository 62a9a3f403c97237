#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

TEST(Practice, JudgesRunsAndFindsASmallFailingInput) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  const Json problem = ada.get("/contests/practice/problems/A");
  EXPECT_THAT(text_of(problem.at("statement").at("html")), HasSubstr("Add the numbers."));
  EXPECT_THAT(text_of(problem.at("constraints_html")), HasSubstr("math"));
  EXPECT_EQ(problem.at("samples").at(0).at("answer"), "7\n");

  Json trial = solution_json(kWrongSum);
  const auto run = [&] {
    return ada.await_state("/runs/" + text_of(ada.post("/contests/practice/runs", trial).at("id")));
  };
  EXPECT_EQ(run().at("verdict"), "AC");
  trial.as_object()["input"] = "2\n20 22\n";
  const Json own = run();
  EXPECT_EQ(own.at("cases").at(0).at("output"), "42\n");
  EXPECT_EQ(site.contestant("bo").send("GET /site/runs/" + text_of(own.at("id"))).status, 404);
  EXPECT_EQ(ada.get("/contests/practice").at("problems").at(0).at("mine"), "untried");

  EXPECT_EQ(ada.judged("practice", kWrongSum).at("counterexample").at("state"), "available");
  ada.post("/submissions/1/counterexample");
  const Json found = ada.await("/submissions/1",
                               [](const Json& reply) {
                                 return reply.at("counterexample").at("state") != "searching";
                               })
                         .at("counterexample");
  EXPECT_THAT(text_of(found.at("input")), ::testing::StartsWith("4\n"));

  EXPECT_EQ(ada.judged("practice", sum_solution()).at("verdict"), "AC");
  const Json row = ada.get("/contests/practice/standings").at("rows").at(0);
  EXPECT_EQ(row.at("solved"), 1);
  EXPECT_EQ(row.at("penalty"), 0);

  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  EXPECT_EQ(ada.get("/submissions/1").at("counterexample"), Json({{"state", "unavailable"}}));
  EXPECT_EQ(ada.try_post("/submissions/1/counterexample").status, 409);
  EXPECT_EQ(ada.try_post("/contests/practice/submissions", trial).status, 409);
}

TEST(Practice, KeepsRunsAndFailingInputsOverARestartAndRerunsOnlyOnesOwn) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  const auto run = [&](const Json& body) {
    return ada.await_state("/runs/" + text_of(ada.post("/contests/practice/runs", body).at("id")));
  };
  const Json on_samples = run(solution_json(kWrongSum));
  Json wrong = solution_json(kWrongSum);
  Json right = solution_json(sum_solution());
  wrong.as_object()["failing_input_of"] = right.as_object()["failing_input_of"] = "1";
  ada.judged("practice", kWrongSum);
  EXPECT_EQ(ada.try_post("/contests/practice/runs", wrong).status, 409);
  ada.post("/submissions/1/counterexample");
  const auto is_found = [](const Json& reply) {
    return reply.at("counterexample").at("state") == "found";
  };
  const Json found = ada.await("/submissions/1", is_found).at("counterexample");
  EXPECT_EQ(found.at("rejected_line"), 1);

  site.restart();
  EXPECT_EQ(ada.get("/runs/" + text_of(on_samples.at("id"))), on_samples);
  EXPECT_EQ(ada.get("/submissions/1").at("counterexample"), found);
  const Json again = run(wrong);
  EXPECT_EQ(again.at("verdict"), "WA");
  EXPECT_EQ(again.at("cases").at(0).at("output"), found.at("output"));
  EXPECT_EQ(run(right).at("verdict"), "AC");
  Visitor bo = site.contestant("bo");
  EXPECT_EQ(bo.send("GET /site/runs/" + text_of(on_samples.at("id"))).status, 404);
  EXPECT_EQ(bo.try_post("/contests/practice/runs", wrong).status, 404);

  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  EXPECT_EQ(ada.try_post("/contests/cup/runs", wrong).status, 409);
}

TEST(Submitting, TakesOnlySourcesWithinTheLimits) {
  RunningSite site(placed_in("sum", sum_problem()), {.site = {.submissions_per_minute = 1}});
  Visitor ada = site.contestant("ada");
  const auto send = [&](const std::string& source, const char* name = "a.c",
                        const char* language = "c") {
    Json body = solution_json(source);
    body.at("language") = language;
    body.at("files").at(0).at("name") = name;
    return ada.try_post("/contests/practice/submissions", body).status;
  };
  EXPECT_EQ(send("\177ELF..."), 400);
  EXPECT_EQ(send("x", "a.out", "executable"), 400);
  EXPECT_EQ(send("x", "../a.c"), 400);
  EXPECT_EQ(send("x", "/a.c"), 400);
  EXPECT_EQ(send(""), 400);
  EXPECT_EQ(send(std::string(257 * kKiB, ' ')), 413);
  EXPECT_EQ(ada.send("POST /site/contests/practice/submissions", std::string(999, '[')).status,
            400);
  EXPECT_EQ(send(sum_solution("// \xd6\xd0\xce\xc4"), "我的 解.c"), 200);
  EXPECT_EQ(send(sum_solution()), 429);
  const Json judged = ada.await_state("/submissions/1");
  EXPECT_EQ(judged.at("verdict"), "AC");
  EXPECT_EQ(judged.at("files").at(0).at("name"), "我的 解.c");
}

TEST(Submitting, ReachesNeitherTheProblemNorTheDataNorTheJurysHeaders) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  for (const fs::path& path : {site.folder / "served/sum/submissions/accepted/first.c",
                               site.folder / "data/lock", fs::path("generators/random.hpp")}) {
    const Json judged = ada.judged("practice", "#include \"" + path.string() + "\"\n");
    EXPECT_THAT(text_of(judged.at("compile_log")),
                ::testing::AnyOf(HasSubstr("No such file"), HasSubstr("Permission denied")));
  }
}

TEST(Submitting, AFileThatIsNotOfItsLanguageIsNeverAJudgeError) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  Json body = solution_json(sum_solution());
  body.at("files").at(0).at("name") = "solution.txt";
  ada.post("/contests/practice/submissions", body);
  EXPECT_NE(ada.await_state("/submissions/1").at("verdict"), "JE");
}

Wire listening(Visitor& visitor) {
  Wire wire(visitor.port);
  wire.send_request("GET /site/events", visitor.headers);
  wire.read_through(":\n\n");
  return wire;
}

TEST(LiveUpdates, TellTheOwnerOfAFrozenVerdictAndNobodyElse) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  Visitor bo = site.contestant("bo");
  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  site.act("freeze");
  Wire own = listening(ada);
  Wire other = listening(bo);
  ada.judged("cup", sum_solution());
  ada.post("/contests/cup/clarifications", {{"text", "Private"}});
  site.coach.post("/contests/cup/clarifications", {{"text", "To all"}});
  const std::string last = R"("clarifications","contest":"cup","id":"2")";
  EXPECT_THAT(own.read_through(last), HasSubstr(R"("submissions","contest":"cup","id":"1")"));
  EXPECT_THAT(other.read_through(last),
              Not(::testing::AnyOf(HasSubstr("submission"), HasSubstr(R"("id":"1")"))));
}

TEST(LiveUpdates, AnnounceTheStartByTheClock) {
  RunningSite site;
  Visitor anyone = site.visitor();
  Wire wire = listening(anyone);
  site.coach.post("/contests", cup_settings(current_moment().time_since_epoch().count() + 700));
  do {
    wire.read_through(R"("contests","contest":"cup")");
  } while (anyone.get("/contests/cup").at("phase") != "running");
  EXPECT_EQ(anyone.get("/contests/cup/standings").at("problems"), Json(boost::json::array{"A"}));
}

TEST(AfterTheContest, UpsolvingAndVirtualRunsLeaveItsStandingsAlone) {
  RunningSite site(placed_in("sum", sum_problem({{"solution/solution.en.md", "Use a loop."}})));
  Visitor ada = site.contestant("ada");
  Visitor late = site.contestant("late");
  // It began 55 minutes ago, so that a virtual run of it lasts that long.
  const Json settings = cup_settings(current_moment().time_since_epoch().count() - 3'300'000);
  site.coach.post("/contests", settings);
  ada.judged("cup", kWrongSum);
  site.act("end");
  EXPECT_EQ(ada.try_post("/contests/cup/submissions", solution_json(kWrongSum)).status, 409);
  EXPECT_EQ(late.try_post("/contests/cup/virtual").status, 409);
  site.act("thaw");
  const Json final_standings = ada.get("/contests/cup/standings");

  EXPECT_EQ(ada.judged("cup", sum_solution()).at("mode"), "upsolve");
  late.post("/contests/cup/virtual");
  EXPECT_TRUE(late.get("/contests/cup/problems/A").at("editorial").is_null());
  EXPECT_FALSE(ada.get("/contests/cup/problems/A").at("editorial").is_null());
  EXPECT_EQ(late.judged("cup", sum_solution()).at("mode"), "virtual");
  site.restart();
  const Json replay = late.get("/contests/cup/standings");
  EXPECT_EQ(replay.at("rows").at(0).at("name"), "late");
  EXPECT_TRUE(replay.at("rows").at(1).at("cells").at(0).is_null());
  EXPECT_EQ(ada.get("/contests/cup/standings"), final_standings);

  EXPECT_EQ(late.send("DELETE /site/contests/cup/virtual").status, 204);
  EXPECT_FALSE(late.get("/contests/cup/problems/A").at("editorial").is_null());
}

TEST(Samples, AreShownInFullWhateverTheirNames) {
  // In a scored Polygon package every test is named after its group, below secret/.
  RunningSite site(placed_in("sum", {{"problem.xml", R"(<problem short-name='sum'><judging>
<testset name='tests'><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample='true' group='0'/><test group='1' points='100'/></tests>
</testset></judging></problem>)"},
                                     {"tests/01", "1\n7\n"},
                                     {"tests/01.a", "7\n"},
                                     {"tests/02", "1\n5\n"},
                                     {"tests/02.a", "5\n"}}));
  Visitor ada = site.contestant("ada");
  EXPECT_EQ(ada.get("/contests/practice/problems/A").at("samples").as_array().size(), 1U);
  const Json tests = ada.judged("practice", sum_solution()).at("tests");
  EXPECT_EQ(tests.at(0).at("sample"), true);
  EXPECT_EQ(tests.at(0).at("detail").at("name"), "secret/0/01");
  EXPECT_EQ(tests.at(1).at("sample"), false);
  EXPECT_TRUE(tests.at(1).at("detail").is_null());
}

TEST(Samples, OfferTheirDownloadsAndFullFeedbackOpensOneSecretTest) {
  RunningSite site(placed_in("sum", sum_problem({{"tests.yaml", "-"},
                                                 {"input.yaml", "-"},
                                                 {"data/sample/1.in.download", "offered input"},
                                                 {"data/sample/1.ans.download", "offered answer"},
                                                 {"data/secret/1.in", "1\n5\n"},
                                                 {"data/secret/1.ans", "5\n"},
                                                 {"data/secret/1.yaml", "full_feedback: true\n"},
                                                 {"data/secret/2.in", "1\n6\n"},
                                                 {"data/secret/2.ans", "6\n"}})));
  Visitor ada = site.contestant("ada");
  const Json problem = ada.get("/contests/practice/problems/A");
  std::vector<std::string> downloads;
  for (const Json& file : problem.at("attachments").as_array())
    downloads.push_back(ada.send("GET " + text_of(file.at("url"))).body);
  EXPECT_THAT(downloads, ::testing::UnorderedElementsAre("offered input", "offered answer"));
  const Json tests = ada.judged("practice", sum_solution()).at("tests");
  EXPECT_EQ(tests.at(1).at("detail").at("name"), "secret/1");
  EXPECT_TRUE(tests.at(2).at("detail").is_null());
}

TEST(PackageFiles, AreServedSandboxedAndThePageUnderAStrictPolicy) {
  RunningSite site(placed_in("sum", sum_problem({{"statement/problem.en.md", "![](a.svg)"},
                                                 {"statement/a.svg", "<svg/>"},
                                                 {"attachments/a b.html", "<script></script>"}})));
  const std::string problem = "GET /site/contests/practice/problems/A";
  const Reply image = site.visitor().send(problem + "/statements/0/a.svg");
  EXPECT_EQ(image.headers.at("content-type"), "image/svg+xml");
  EXPECT_THAT(image.headers.at("content-security-policy"), HasSubstr("sandbox;"));
  const Reply attachment = site.visitor().send(problem + "/attachments/a%20b.html");
  EXPECT_THAT(attachment.headers.at("content-security-policy"), HasSubstr("sandbox;"));
  EXPECT_THAT(attachment.headers.at("content-disposition"), HasSubstr("attachment"));
  const Reply page = site.visitor().send("GET /contests/practice");
  EXPECT_THAT(page.headers.at("content-security-policy"), HasSubstr("script-src 'self';"));
  EXPECT_EQ(page.headers.at("x-content-type-options"), "nosniff");
}

}  // namespace
}  // namespace gavel::testing
