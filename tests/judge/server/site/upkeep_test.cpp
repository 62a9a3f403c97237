// Correcting, removing, archiving and erasing, and the log of it.

#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

std::string log_of(RunningSite& site, const std::string& query = "") {
  std::string lines;
  const Json log = site.coach.get("/log" + query);
  for (const Json& entry : log.at("entries").as_array()) {
    lines = text_of(entry.at("actor")) + ": " + text_of(entry.at("text")) + "\n" + lines;
  }
  return lines;
}

Json account_named(const char* username, const char* name, const char* role = "contestant") {
  return {{"username", username}, {"name", name}, {"role", role}};
}

TEST(Contests, AreRemovedWithoutHistoryAndOtherwiseArchived) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  site.coach.post("/contests", cup_settings(nullptr));
  site.act("start");
  ada.post("/contests/cup/join");
  EXPECT_EQ(site.ask("DELETE /site/contests/cup").at("outcome"), "removed");
  EXPECT_EQ(site.coach.post("/contests", cup_settings(nullptr)).at("team_count"), 0);

  site.act("start");
  ada.judged("cup", sum_solution());
  EXPECT_EQ(site.ask("DELETE /site/contests/cup").at("outcome"), "archived");
  site.restart();
  for (const char* path : {"/site/contests/cup", "/site/submissions/1", "/api/contests/cup"}) {
    EXPECT_EQ(ada.send(std::string("GET ") + path).status, 404) << path;
  }
  EXPECT_EQ(ada.get("/contests/practice").at("can_submit"), true);
  site.act("restore");
  EXPECT_EQ(ada.get("/contests/cup/standings").at("rows").at(0).at("solved"), 1);
  EXPECT_EQ(log_of(site, "?search=RE"),
            "coach: Created the contest Cup.\ncoach: Removed the contest Cup.\n"
            "coach: Created the contest Cup.\ncoach: Restored the contest Cup.\n");
}

TEST(Contests, DoNotStartWithoutProblemsAndReopenOnceFinalized) {
  RunningSite site;
  Json settings = cup_settings(nullptr);
  settings.at("problems").as_array().clear();
  site.coach.post("/contests", settings);
  EXPECT_EQ(site.coach.try_post("/contests/cup/actions", {{"action", "start"}}).status, 409);
  site.ask("PUT /site/contests/cup", cup_settings(1000));
  site.act("finalize");
  site.act("reopen");
  EXPECT_EQ(site.ask("PUT /site/contests/cup", cup_settings(nullptr)).at("phase"), "draft");
}

TEST(Accounts, AreCorrectedAndKeepAnOrganiser) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  ada.post("/contests/practice/join");
  const auto row = [&] { return ada.get("/contests/practice/standings?page=1").at("rows").at(0); };
  EXPECT_EQ(row().at("name"), "ada");
  site.ask("PUT /site/accounts/2", account_named("ada.g", "Ada García"));
  EXPECT_EQ(row().at("name"), "Ada García");
  EXPECT_EQ(row().at("username"), "");
  EXPECT_EQ(site.coach.send("PUT /site/accounts/2", serialize(account_named("COACH", "A"))).status,
            409);

  const std::string stepping_down = serialize(account_named("coach", "coach"));
  EXPECT_THAT(site.coach.send("PUT /site/accounts/1", stepping_down).body,
              HasSubstr("last organiser"));
  EXPECT_EQ(site.coach.send("DELETE /site/accounts/1").status, 409);
  EXPECT_EQ(site.coach.try_post("/accounts/1/actions", {{"action", "disable"}}).status, 409);
  const Json promoted = account_named("ada.g", "Ada García", "organiser");
  EXPECT_THAT(site.preview("PUT /site/accounts/2", promoted), HasSubstr("every secret problem"));
  site.ask("PUT /site/accounts/2", promoted);
  EXPECT_THAT(log_of(site, "?search=garcia"), HasSubstr("role from contestant to organiser"));
  EXPECT_EQ(site.coach.send("PUT /site/accounts/1", stepping_down).status, 204);
  EXPECT_EQ(site.coach.send("GET /site/accounts").status, 401);
}

TEST(Accounts, WithWorkAreDisabledAndOthersRemoved) {
  RunningSite site;
  Visitor ada = site.contestant("ada");
  ada.judged("practice", sum_solution());
  site.contestant("bo").post("/contests/practice/join");
  EXPECT_EQ(ada.send("GET /api").status, 200);
  EXPECT_EQ(site.ask("DELETE /site/accounts/2").at("outcome"), "archived");
  EXPECT_EQ(site.ask("DELETE /site/accounts/3").at("outcome"), "removed");
  EXPECT_TRUE(ada.get("/session").at("account").is_null());
  EXPECT_THAT(ada.send("GET /api").body, HasSubstr("disabled"));
  EXPECT_EQ(ada.get("/contests/practice/standings").at("rows").as_array().size(), 1U);
  site.coach.post("/accounts/2/actions", {{"action", "restore"}});
  EXPECT_EQ(ada.send("GET /api").status, 200);
  EXPECT_EQ(site.contestant("bo").get("/session").at("account").at("id"), "4");
}

TEST(Accounts, AreErasedFromEveryFileAndNobodyMoves) {
  RunningSite site;
  Visitor ada = site.contestant("PRIVATE-user");
  Visitor bo = site.contestant("bo");
  site.ask("PUT /site/accounts/2", account_named("PRIVATE-user", "PRIVATE name"));
  ada.judged("practice", sum_solution("fputs(\"PRIVATE\", stderr), ++sum;"));
  ada.judged("practice", "PRIVATE does not compile");
  ada.judged("practice", sum_solution());
  bo.judged("practice", sum_solution());
  ada.post("/contests/practice/clarifications", {{"text", "PRIVATE question"}});
  Store& store = site.server->site().store();
  store.save_job(
      {.kind = "trial", .id = 1, .team_id = 2, .account_id = 2, .record = "PRIVATE run"});

  site.coach.post("/accounts/2/actions", {{"action", "erase"}});
  for (const auto& entry : fs::recursive_directory_iterator(site.folder / "data")) {
    if (!entry.is_regular_file()) continue;
    EXPECT_EQ(read_file(entry.path()).find("PRIVATE"), std::string::npos) << entry.path();
  }
  site.restart();
  EXPECT_EQ(bo.get("/submissions/4").at("files").at(0).at("text"), sum_solution().c_str());
  EXPECT_TRUE(site.coach.get("/submissions/1").at("files").as_array().empty());
  const Json row = bo.get("/contests/practice/standings").at("rows").at(1);
  EXPECT_EQ(row.at("name"), "Erased account");
  EXPECT_EQ(row.at("solved"), 1);
  EXPECT_EQ(site.coach.post("/contests/practice/rejudges").at("total"), 1);
}

TEST(Accounts, OfAPackageStayErasedAfterARestart) {
  Files files = placed_in("problems/sum", sum_problem());
  files["contest.yaml"] = "id: cup\nduration: 1:00:00\nproblems: [{id: sum}]\n";
  files["accounts.yaml"] = "- {username: jury, type: judge}\n- {username: t1, team_id: t1}\n";
  RunningSite site(files);
  for (const char* id : {"1", "2"}) site.ask(std::string("DELETE /site/accounts/") + id);
  EXPECT_EQ(site.ask("DELETE /site/contests/cup").at("outcome"), "archived");
  site.restart();
  EXPECT_EQ(site.coach.get("/accounts").at("total"), 1);
}

TEST(Imports, AddOnlyNewRowsAndRenameOnceConfirmed) {
  RunningSite site{Files()};
  const auto import_table = [&](const std::string& table, const std::string& query = "") {
    return site.coach.send("POST /site/accounts/import" + query, table);
  };
  EXPECT_THAT(import_table("username,password\nada,1\n").body, HasSubstr("fewer than 8"));
  import_table("username,name,password\nada,Ada Garsia," + kPassword + "\n");
  const std::string again = "username,name,role\nADA,Ada García,organiser\nkim,Kim,Teacher\n";
  EXPECT_THAT(import_table(again, "?preview=1").body,
              ::testing::AllOf(HasSubstr("Kim (kim) can see every secret"),
                               HasSubstr("Ada Garsia (ada) is renamed to Ada García")));
  EXPECT_EQ(Visitor::granted(import_table(again, "?confirmed=1")).as_array().size(), 1U);
  const Json ada = site.visitor().post("/login", {{"username", "ada"}, {"password", kPassword}});
  EXPECT_EQ(ada.at("account").at("name"), "Ada García");
  EXPECT_EQ(ada.at("account").at("role"), "contestant");

  const Json slips =
      site.coach.post("/accounts/passwords", {{"accounts", boost::json::array{"2", "3"}}});
  const Json kim = site.visitor().post(
      "/login", {{"username", "kim"}, {"password", slips.at(1).at("password")}});
  EXPECT_EQ(kim.at("account").at("role"), "organiser");
}

}  // namespace
}  // namespace gavel::testing
