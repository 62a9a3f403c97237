#include <set>

#include "judge/contest/rejudge.hpp"
#include "judge/package/archive.hpp"
#include "tests/judge/server/api/cup.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(ApiReading, DescribesTheContest) {
  const Cup cup;
  const ClientResponse root = cup.send("", {.path = "/api/"});
  EXPECT_EQ(boost::json::parse(root.body).at("version"), "2026-01");
  EXPECT_EQ(root.headers.at("access-control-allow-origin"), "*");
  EXPECT_EQ(cup.get("", "").at("penalty_time"), "0:20:00.000");
  EXPECT_EQ(cup.get("", "").at("shortname"), "cup");
  EXPECT_THAT(column(cup.get("", "/problems"), "label"), ElementsAre("A", "B"));
  EXPECT_EQ(cup.get("", "/problems/again").at("time_limit").to_number<double>(), 5);
  EXPECT_THAT(column(cup.get("", "/teams"), "id"), ElementsAre("t1", "t2"));
  EXPECT_EQ(column(cup.get("", "/languages"), "id").at(0), "c");
  EXPECT_EQ(cup.get("", "/judgement-types/CE").at("penalty"), false);
  EXPECT_TRUE(cup.get("", "/state").at("frozen").is_null());
  EXPECT_EQ(cup.get("t2", "/account").at("team_id"), "t2");
  for (const char* path : {"/account", "/teams/t9", "/submissions/x", "x/teams", "/groups"}) {
    EXPECT_EQ(boost::json::parse(cup.ask("", path).body).at("code"), 404) << path;
  }
}

TEST(ApiReading, AccessListsExactlyWhatIsServed) {
  for (const char* type : {"pass-fail", "score"}) {
    Cup cup(kEarlyInCup, type);
    cup.solve("t1", kRightDoubling);
    cup.ask("jury", "/clarifications", "POST", R"({"text": "Hello"})");
    for (const char* user : {"", "t1", "jury"}) {
      const boost::json::value access = cup.get(user, "/access");
      for (const boost::json::value& endpoint : access.at("endpoints").as_array()) {
        const std::string name(endpoint.at("type").as_string());
        if (name == "event-feed") continue;
        const boost::json::value served = cup.get(user, name == "contest" ? "" : "/" + name);
        std::set<std::string> listed;
        std::set<std::string> present;
        for (const auto& one : endpoint.at("properties").as_array())
          listed.emplace(one.as_string());
        for (const auto& one : (served.is_array() ? served.at(0) : served).as_object()) {
          present.emplace(one.key());
        }
        for (const char* optional : {"shortname", "rgb", "color", "team_id"}) {
          listed.erase(optional);
          present.erase(optional);
        }
        EXPECT_EQ(present, listed) << type << " " << user << " " << name;
      }
    }
  }
}

TEST(ApiReading, ShowsNoProblemBeforeTheStart) {
  const Cup cup(-std::chrono::hours(1));
  cup.ask("jury", "/clarifications", "POST", R"({"text": "Soon", "problem_id": "twice"})");
  for (const char* path :
       {"/problems", "/clarifications", "/scoreboard", "/event-feed?stream=false"}) {
    EXPECT_THAT(cup.ask("t1", path).body, ::testing::Not(HasSubstr("twice"))) << path;
  }
  EXPECT_EQ(cup.ask("t1", "/problems/twice").status, 404);
  EXPECT_EQ(cup.get("jury", "/problems").as_array().size(), 2);
}

TEST(ApiReading, ScoresByTheIcpcRules) {
  Cup cup;
  for (const std::string& source : {kWrongDoubling, std::string("oops"), kRightDoubling}) {
    cup.solve("t2", source);
  }
  const std::string time(cup.get("", "/submissions/3").at("contest_time").as_string());
  const int minute = std::stoi(time.substr(2));
  const boost::json::value rows = cup.get("", "/scoreboard").at("rows");
  EXPECT_THAT(column(rows, "team_id"), ElementsAre("t2", "t1"));
  EXPECT_EQ(rows.at(0).at("score").at("total_time").as_string(),
            api_reltime(std::chrono::minutes(minute + 20)));
  EXPECT_TRUE(rows.at(1).at("score").at("time").is_null());
  EXPECT_THAT(column(rows.at(0).at("problems"), "num_judged"), ElementsAre("3", "0"));
  EXPECT_THAT(column(cup.get("", "/judgements"), "judgement_type_id"),
              ElementsAre("WA", "CE", "AC"));
  EXPECT_THAT(column(cup.get("", "/judgements?submission_id=2"), "id"), ElementsAre("2"));
  EXPECT_THAT(cup.get("", "/submissions?team_id=t2&problem_id=again").as_array(), IsEmpty());
  EXPECT_EQ(cup.get("t2", "/runs/3-1").at("judgement_type_id"), "AC");
}

TEST(ApiReading, SourcesAndRunsAreTheTeamsAndTheOrganisers) {
  Cup cup;
  const std::string submission = "/submissions/" + cup.solve("t1", kWrongDoubling);
  for (const char* user : {"t1", "jury"}) {
    const Blob zip = Blob::of_text(cup.ask(user, submission + "/files").body);
    EXPECT_EQ(read_archive(zip, "zip").at(0).content.read(), kWrongDoubling);
    EXPECT_THAT(column(cup.get(user, "/runs"), "ordinal"), ElementsAre("1"));
  }
  for (const char* user : {"t2", ""}) {
    EXPECT_THAT(cup.get(user, submission).at("files").as_array(), IsEmpty());
    EXPECT_EQ(cup.ask(user, submission + "/files").status, 404);
    EXPECT_EQ(cup.ask(user, submission + "/compile-log").status, 404);
  }
  EXPECT_THAT(cup.get("t2", "/runs").as_array(), IsEmpty());
  EXPECT_EQ(cup.ask("", "/runs").status, 401);
}

TEST(ApiReading, AFrozenVerdictIsHiddenUntilTheThaw) {
  Cup cup(kCupIsFrozen);
  cup.solve("t1", kRightDoubling);
  EXPECT_EQ(cup.thaw(), 403) << "it has not ended";
  cup.end_now();
  for (const char* user : {"", "t2"}) {
    EXPECT_EQ(cup.get(user, "/submissions").as_array().size(), 1);
    EXPECT_THAT(cup.get(user, "/judgements").as_array(), IsEmpty());
    const boost::json::value row = cup.get(user, "/scoreboard").at("rows").at(0);
    EXPECT_EQ(row.at("score").at("num_solved"), 0);
    EXPECT_EQ(row.at("problems").at(0).at("num_pending"), 1);
  }
  EXPECT_EQ(cup.get("t1", "/judgements/1").at("judgement_type_id"), "AC");
  EXPECT_EQ(cup.get("jury", "/scoreboard").at("rows").at(0).at("score").at("num_solved"), 1);
  EXPECT_EQ(cup.thaw("t1"), 403);
  EXPECT_EQ(cup.thaw(), 200);
  EXPECT_EQ(cup.thaw(), 403) << "once only";
  EXPECT_EQ(cup.get("", "/judgements/1").at("judgement_type_id"), "AC");
}

TEST(ApiReading, ARejudgeAddsAJudgementOnceItIsApplied) {
  Cup cup;
  cup.solve("t1", kRightDoubling);
  cup.site().change([](const Records& records, Moment now) {
    return begin_rejudge(records, {.contest_id = "cup"}, now);
  });
  ASSERT_TRUE(eventually([&] {
    bool open = true;
    cup.site().inspect(
        [&](const Records& records) { open = records.history->judging(2).is_open(); });
    return !open;
  }));
  EXPECT_THAT(column(cup.get("", "/judgements"), "current"), ElementsAre("true"));
  cup.site().change([](const Records& records, Moment /*now*/) {
    return apply_rejudge(records, records.rejudges.at(1));
  });
  EXPECT_THAT(column(cup.get("", "/judgements"), "current"), ElementsAre("false", "true"));
}

TEST(ApiReading, WhatDoesNotCountIsShownOnlyToItsAuthor) {
  Cup cup;
  cup.solve("jury", kRightDoubling);
  const std::string team = column(cup.get("jury", "/submissions"), "team_id").at(0);
  EXPECT_EQ(cup.get("jury", "/teams/" + team).at("hidden"), true);
  EXPECT_THAT(cup.get("t1", "/submissions").as_array(), IsEmpty());
  EXPECT_EQ(cup.ask("t1", "/teams/" + team).status, 404);
}

/// Stores a submission of t1's that is already judged.
void store_judged(Cup& cup, const std::string& language, const Files& files, Verdict verdict,
                  double score) {
  const Id account = cup.account_id("t1");
  Program program{.language = language};
  for (const auto& [name, text] : files) {
    program.files.push_back({name, cup.site().store().put_blob(Blob::of_text(text))});
  }
  cup.site().change([&](const Records& records, Moment now) {
    const Id id = records.last_submission + 1;
    return Changes{
        .submissions = {{id, "cup", "twice", account, now, SubmissionMode::Contest, program,
                         account}},
        .judgings = {
            {.id = id, .submission_id = id, .ended = now, .verdict = verdict, .score = score}}};
  });
}

TEST(ApiReading, NamesTheEntryPointOfJavaAndPython) {
  Cup cup;
  const std::string java = "public class Twice { public static void main(String[] a) {} }";
  store_judged(cup, "java", {{"a.java", java}}, Verdict::WA, 0);
  store_judged(cup, "python3", {{"twice.py", "pass"}}, Verdict::WA, 0);
  store_judged(cup, "python3", {{"lib.py", "pass"}, {"main.py", "import lib"}}, Verdict::WA, 0);
  store_judged(cup, "c", {{"a.c", kRightDoubling}}, Verdict::WA, 0);
  EXPECT_THAT(column(cup.get("jury", "/submissions"), "entry_point"),
              ElementsAre("Twice", "twice.py", "main.py", "null"));
}

TEST(ApiReading, EveryScoreHasAJudgementTypeThatIsSolved) {
  Cup cup(kEarlyInCup, "score");
  store_judged(cup, "c", {{"a.c", ""}}, Verdict::TLE, 70);
  store_judged(cup, "c", {{"a.c", ""}}, Verdict::WA, 0);
  store_judged(cup, "c", {{"a.c", ""}}, Verdict::AC, 100);
  EXPECT_THAT(column(cup.get("", "/judgements"), "judgement_type_id"),
              ElementsAre("PA", "WA", "AC"));
  EXPECT_EQ(cup.get("", "/judgement-types/PA").at("solved"), true);
  EXPECT_EQ(cup.client("t1").await_verdict({.contest_id = "cup", .id = "1"}).verdict, "TLE");
}

}  // namespace
}  // namespace gavel::testing
