#include "judge/server/site/accounts.hpp"

#include "judge/server/auth/sessions.hpp"
#include "tests/judge/server/site/running_site.hpp"

namespace gavel::testing {
namespace {

int login_status(Visitor visitor, const std::string& username, const std::string& password) {
  return visitor.try_post("/login", {{"username", username}, {"password", password}}).status;
}

TEST(Setup, WorksOnceAndOnlyWithItsToken) {
  RunningSite site{Files()};
  EXPECT_THROW(site.visitor().enrol("second", site.setup_link), HostError);
  EXPECT_THROW(site.visitor().enrol("second", "#"), HostError);
  EXPECT_EQ(site.server->offer_setup_link(), "");
  EXPECT_EQ(site.coach.get("/accounts").at("accounts").as_array().size(), 1U);
}

TEST(Registering, RefusesWeakPasswordsAndNamesThatMislead) {
  RunningSite site{Files()};
  const auto status = [&](const char* username, const char* name, const std::string& password) {
    const Json body = {
        {"username", username}, {"name", name}, {"password", password}, {"role", "organiser"}};
    return site.visitor().try_post("/register", body).status;
  };
  EXPECT_EQ(status("ada", "Ada", "short"), 400);
  EXPECT_EQ(status("COACH", "Ada", kPassword), 409);
  EXPECT_EQ(status("a:b", "Ada", kPassword), 400);
  EXPECT_EQ(status("ada", "Ada\nLovelace", kPassword), 400);
  EXPECT_EQ(status("ada", "阿达 <b>", kPassword), 200);
  EXPECT_EQ(site.coach.get("/accounts").at("accounts").at(1).at("role"), "contestant");
  EXPECT_THAT(site.server->site().view(1).viewer()->password_hash,
              ::testing::StartsWith("$argon2id$"));
}

TEST(BehindAProxy, RegisteringNeedsTheJoinCodeAndCookiesNeedHttps) {
  RunningSite site(Files(), {.url = "https://Judge.example:443/"});
  const std::string code = text_of(site.coach.get("/accounts").at("join_code"));
  Visitor ada = site.visitor();
  ada.headers["Host"] = "judge.example";
  ada.headers["Origin"] = "https://judge.example";
  Json body = {{"username", "ada"}, {"password", kPassword}, {"join_code", ""}};
  EXPECT_EQ(ada.try_post("/register", body).status, 403);
  site.restart();
  body.at("join_code") = " " + replaced(code, "-", " ");
  EXPECT_THAT(ada.try_post("/register", body).headers.at("set-cookie"),
              HasSubstr("HttpOnly; SameSite=Lax; Secure"));
}

TEST(Guessing, IsStoppedForOneNameAtOneAddress) {
  RunningSite site(Files(), {.url = "http://judge.example"});
  Visitor guesser = site.visitor();
  guesser.headers["X-Forwarded-For"] = "192.0.2.9, 192.0.2.1";
  for (int i = 0; i < 12; ++i) ASSERT_EQ(login_status(guesser, "coach", kPassword), 200);
  int failures = 0;
  while (failures < 20 && login_status(guesser, "Coach", "wrong") == 401) ++failures;
  EXPECT_THAT(failures, ::testing::AnyOf(10, 11));
  EXPECT_EQ(
      guesser.send("GET /api", "", {{"Authorization", basic_credentials("coach", "x")}}).status,
      429);
  EXPECT_EQ(login_status(guesser, "other", "wrong"), 401);
  guesser.headers["X-Forwarded-For"] = "192.0.2.9, 192.0.2.2";
  EXPECT_EQ(login_status(guesser, "coach", kPassword), 200);
}

TEST(Floods, OfLoginsAndOfAnonymousListsAreSlowed) {
  RunningSite site;
  Visitor flooder = site.visitor();
  EXPECT_TRUE(eventually([&] { return login_status(flooder, "coach", kPassword) == 429; },
                         std::chrono::minutes(3), Millis(0)));
  Visitor reader = site.visitor();
  const std::string list = "GET /api/contests/practice/submissions";
  EXPECT_EQ(reader.send(list).status, 200);
  EXPECT_TRUE(eventually([&] { return reader.send(list).status == 429; }, std::chrono::minutes(3),
                         Millis(0)));
}

TEST(Floods, OfOneAccountAreSlowedAndOthersGoOn) {
  RunningSite site{Files()};
  Visitor ada = site.contestant("ada");
  EXPECT_TRUE(eventually([&] { return ada.send("GET /site/contests").status == 429; },
                         std::chrono::minutes(3), Millis(0)));
  EXPECT_EQ(site.contestant("bo").send("GET /site/contests").status, 200);
}

TEST(PasswordReset, EndsSessionsAndRememberedCredentialsAtOnce) {
  RunningSite site{Files()};
  Visitor ada = site.contestant("ada");
  EXPECT_EQ(ada.send("GET /api").status, 200);
  const std::string password = text_of(site.coach.post("/accounts/2/password").at("password"));
  EXPECT_TRUE(ada.get("/session").at("account").is_null());
  EXPECT_THAT(ada.send("GET /api").headers.at("www-authenticate"), HasSubstr("Basic"));
  EXPECT_EQ(login_status(site.visitor(), "ada", password), 200);
}

TEST(OwnPassword, ChangesWithTheOldOneAndEndsOtherSessions) {
  RunningSite site{Files()};
  Visitor ada = site.contestant("ada");
  Visitor elsewhere = site.visitor();
  elsewhere.post("/login", {{"username", "ada"}, {"password", kPassword}});
  EXPECT_EQ(ada.try_post("/password", {{"current", "wrong"}, {"password", "a new one"}}).status,
            403);
  ada.post("/password", {{"current", kPassword}, {"password", "a new one"}});
  EXPECT_TRUE(elsewhere.get("/session").at("account").is_null());
  Visitor copy = ada;
  EXPECT_FALSE(copy.get("/session").at("account").is_null());
  ada.post("/logout");
  EXPECT_TRUE(copy.get("/session").at("account").is_null());
}

TEST(Sessions, ExpireAndLeaveNoTokenOnDisk) {
  const Folder folder;
  Store store(folder / "data");
  store.save({.teams = {{.id = 1}}, .accounts = {{.id = 1, .team_id = 1}}}, Durability::Relaxed);
  const Moment now = current_moment();
  const std::string token = Sessions(store, false).open(1, now);
  const Sessions restarted(store, false);
  EXPECT_EQ(restarted.account_of(token, now + kSessionLife - Millis(1)), 1);
  EXPECT_EQ(restarted.account_of(token, now + kSessionLife), 0);
  EXPECT_FALSE(store.load_sessions(now).contains(token));
}

TEST(AccountImport, ReadsATableAsASpreadsheetSavesIt) {
  RunningSite site{Files()};
  const Json made = Visitor::granted(
      site.coach.send("POST /site/accounts/import",
                      "\xef\xbb\xbf"
                      "Class 4b;;;\r\n\r\nFull Name;User name;Password;Role\r\n\"Müller; "
                      "Jo\";jo;;\r\nKim;kim;00000007;Organizer\r\n"));
  EXPECT_EQ(made.at(0).at("name"), "Müller; Jo");
  EXPECT_EQ(login_status(site.visitor(), "jo", text_of(made.at(0).at("password"))), 200);
  EXPECT_EQ(login_status(site.visitor(), "kim", "00000007"), 200);
  EXPECT_EQ(site.coach.get("/accounts").at("accounts").at(2).at("role"), "organiser");
}

TEST(AccountImport, MakesAllOrNoneAndNamesTheLine) {
  RunningSite site{Files()};
  for (const char* table :
       {"username\njo\nJO\n", "username\njo\nno spaces\n", "username,role\njo,\nkim,boss\n"}) {
    const Reply reply = site.coach.send("POST /site/accounts/import", table);
    EXPECT_EQ(reply.status, 400);
    EXPECT_THAT(reply.body, HasSubstr("accounts:3"));
  }
  EXPECT_EQ(site.coach.get("/accounts").at("accounts").as_array().size(), 1U);
}

TEST(RateLimit, AllowsABurstAndThenASteadyPace) {
  RateLimit limit(2, std::chrono::seconds(60), "Too many");
  const auto start = RateLimit::Clock::now();
  limit.take("a", start);
  limit.take("a", start);
  EXPECT_THROW(limit.take("a", start + std::chrono::seconds(29)), Refusal);
  limit.take("b", start);
  limit.take("a", start + std::chrono::seconds(30));
}

TEST(AccountTable, NeverShowsAnEmailAddressAsAName) {
  const std::vector<NewAccount> accounts = accounts_from_csv(
      "First Name,Last Name,Email address\nAda,Byte,ada@example.org\n,,bo@example.org\n");
  EXPECT_EQ(accounts.at(0).name, "Ada Byte");
  EXPECT_EQ(accounts.at(1).name, "bo");
}

}  // namespace
}  // namespace gavel::testing
