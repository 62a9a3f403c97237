#include "judge/package/archive.hpp"
#include "tests/judge/server/api/cup.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// A valid submission, with `changes` made to its properties.
std::string submission_body(const boost::json::object& changes = {}) {
  const std::string zip = make_zip(c_program(kRightDoubling).files).read();
  const boost::json::object file{{"data", encode_base64(zip)}};
  boost::json::object body{
      {"problem_id", "twice"}, {"language_id", "c"}, {"files", boost::json::array(1, file)}};
  for (const auto& change : changes) body[change.key()] = change.value();
  return serialize(body);
}

TEST(ApiWriting, TakesASubmissionAsJson) {
  const Cup cup;
  const ClientResponse response = cup.ask("t1", "/submissions", "POST", submission_body());
  EXPECT_EQ(response.status, 201);
  EXPECT_EQ(response.headers.at("location"), "submissions/1");
  EXPECT_EQ(boost::json::parse(response.body), cup.get("t1", "/submissions/1"));
}

TEST(ApiWriting, TakesTheFormOfDomjudgesClient) {
  const Cup cup;
  const auto part = [](const std::string& names, const std::string& content) {
    return "--b\r\nContent-Disposition: form-data; " + names + "\r\n\r\n" + content + "\r\n";
  };
  const ClientResponse response = cup.send(
      "t1", {.method = "POST",
             .path = "/api/contests/cup/submissions",
             .headers = {{"Content-Type", "multipart/form-data; boundary=b"}},
             .body = part(R"(name="problem")", "again") + part(R"(name="language")", "c") +
                     part(R"(name="code[]"; filename="b.c")", kRightDoubling) + "--b--\r\n"});
  const boost::json::value submission = boost::json::parse(response.body);
  EXPECT_EQ(submission.at("problem_id"), "again");
  EXPECT_TRUE(submission.at("time").as_string().ends_with("+00:00"));
  EXPECT_EQ(cup.client("t1").await_verdict({.contest_id = "cup", .id = "1"}).verdict, "AC");
}

TEST(ApiWriting, RefusesABadSubmissionAndStoresNothing) {
  const Cup cup;
  const auto files = [](const boost::json::object& file) {
    return submission_body({{"files", boost::json::array(1, file)}});
  };
  const std::string bomb = make_zip({{"a.c", Blob::of_text(std::string(20 * kMiB, ' '))}}).read();
  const std::vector<std::pair<std::string, int>> refused = {
      {"", 400},
      {"[]", 400},
      {submission_body({{"id", "7"}}), 400},
      {submission_body({{"time", "2026-01-01T00:00:00Z"}}), 400},
      {submission_body({{"team_id", "t2"}}), 403},
      {submission_body({{"problem_id", "other"}}), 404},
      {submission_body({{"language_id", "executable"}}), 400},
      {submission_body({{"files", boost::json::array()}}), 400},
      {files({{"data", "!"}}), 400},
      {files({{"data", encode_base64("no zip")}}), 400},
      {files({{"data", encode_base64(bomb)}}), 400},
      {files({{"data", ""}, {"mime", "text/plain"}}), 400}};
  for (const auto& [body, status] : refused) {
    EXPECT_EQ(cup.ask("t1", "/submissions", "POST", body).status, status) << body.substr(0, 200);
  }
  EXPECT_EQ(cup.ask("", "/submissions", "POST", submission_body()).status, 401);
  EXPECT_THAT(cup.get("jury", "/submissions").as_array(), IsEmpty());
}

TEST(ApiWriting, AContestantsOddFilesAreNeverAJudgeError) {
  const Cup cup;
  ApiClient client = cup.client("t1");
  for (const auto& [name, language] :
       {std::pair("main.txt", "c"), {"main.h", "c"}, {"a.c", "python3"}}) {
    Program program = source(name, "not a program");
    program.language = language;
    EXPECT_EQ(client.await_verdict(client.submit("", "a", program)).verdict, "CE") << name;
  }
  const Program two{.files = {{"a.py", Blob::of_text("pass")}, {"b.py", Blob::of_text("pass")}}};
  EXPECT_NE(client.await_verdict(client.submit("", "a", two)).verdict, "JE");
}

TEST(ApiWriting, ClarificationsReachOnlyTheirReaders) {
  const Cup cup;
  const auto post = [&](const char* user, const char* body) {
    return cup.ask(user, "/clarifications", "POST", body).status;
  };
  EXPECT_EQ(post("t1", R"({"text": "Why?", "problem_id": "twice"})"), 201);
  EXPECT_EQ(post("jury", R"({"text": "Because.", "reply_to_id": "1", "to_team_ids": ["t1"]})"),
            201);
  EXPECT_EQ(post("jury", R"({"text": "To all.", "reply_to_id": "1"})"), 201);
  EXPECT_EQ(post("t1", R"({"text": "Psst", "to_team_ids": ["t2"]})"), 400);
  EXPECT_EQ(post("t1", R"({"text": "As another", "from_team_id": "t2"})"), 403);
  EXPECT_EQ(post("jury", R"({"text": "To nobody", "to_team_ids": ["t9"]})"), 400);
  EXPECT_THAT(column(cup.get("t1", "/clarifications"), "to_team_ids"),
              ElementsAre("null", R"(["t1"])", "null"));
  EXPECT_THAT(column(cup.get("t1", "/clarifications?from_team_id="), "id"), ElementsAre("2", "3"));
  EXPECT_THAT(column(cup.get("t2", "/clarifications"), "reply_to_id"), ElementsAre("null"));
}

TEST(ApiWriting, AnOrganiserMovesAStartThatIsNotNear) {
  const Cup cup(-std::chrono::hours(1));
  const auto patch = [&](const char* user, const boost::json::object& body) {
    return cup.ask(user, "", "PATCH", serialize(body)).status;
  };
  const std::string later = api_time(current_moment() + std::chrono::hours(2));
  EXPECT_EQ(patch("t1", {{"id", "cup"}, {"start_time", later}}), 403);
  EXPECT_EQ(patch("jury", {{"id", "other"}, {"start_time", later}}), 409);
  EXPECT_EQ(patch("jury", {{"id", "cup"}, {"name", "No start"}}), 400);
  EXPECT_EQ(patch("jury", {{"id", "cup"}, {"start_time", "soon"}}), 400);
  EXPECT_EQ(patch("jury", {{"id", "cup"}, {"start_time", api_time(current_moment())}}), 403);
  EXPECT_EQ(patch("jury", {{"id", "cup"}, {"start_time", later}}), 200);
  EXPECT_EQ(cup.get("", "").at("start_time").as_string(), later);
  EXPECT_EQ(patch("jury", {{"id", "cup"}, {"start_time", nullptr}}), 200);
  EXPECT_EQ(cup.ask("", "").status, 404);
}

TEST(ApiWriting, AnOrganiserPausesTheCountdown) {
  const Cup cup(-std::chrono::hours(1));
  const auto patch = [&](const boost::json::value& start, const boost::json::value& pause) {
    const boost::json::object body{
        {"id", "cup"}, {"start_time", start}, {"countdown_pause_time", pause}};
    return cup.ask("jury", "", "PATCH", serialize(body)).status;
  };
  const boost::json::string later(api_time(current_moment() + std::chrono::hours(2)));
  EXPECT_EQ(patch(later, "0:05:00"), 400);
  EXPECT_EQ(patch(nullptr, "soon"), 400);
  EXPECT_EQ(patch(nullptr, "0:05:00"), 200);
  EXPECT_EQ(cup.get("", "").at("countdown_pause_time"), "0:05:00.000");
  EXPECT_TRUE(cup.get("t1", "/problems").as_array().empty());
  EXPECT_EQ(patch(later, nullptr), 200);
  EXPECT_TRUE(cup.get("", "").at("countdown_pause_time").is_null());
}

}  // namespace
}  // namespace gavel::testing
