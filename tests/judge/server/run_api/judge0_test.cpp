#include <gmock/gmock.h>

#include "judge/package/archive.hpp"
#include "judge/server/run_api/run_service.hpp"
#include "tests/judge/server/run_api/run_server.hpp"
#include "tests/support/nats_server.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using Object = boost::json::object;

Object with_fields(Object submission, const Object& more) {
  for (const auto& [name, value] : more) submission[name] = value;
  return submission;
}

Object c_main(const std::string& body, const Object& more = {}) {
  return with_fields({{"language_id", 50},
                      {"source_code",
                       "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
                       "int main(int argc, char** argv) {" +
                           body + "}"}},
                     more);
}

Object python_script(const std::string& source, const Object& more = {}) {
  return with_fields({{"language_id", "71"}, {"source_code", source}}, more);
}

std::string zip_in_base64(const Files& files) {
  std::vector<NamedBlob> blobs;
  for (const auto& [name, text] : files) blobs.push_back({name, Blob::of_text(text)});
  return in_base64(make_zip(blobs).read());
}

class Judge0 : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(api.await_worker()); }
  Json status_of(const Object& submission) { return api.run(submission).at("status_id"); }

  RunServer api;
};

TEST_F(Judge0, ASubmissionIsPolledUntilItHasTheDefaultFields) {
  const JsonReply sent =
      api.judge0("POST /submissions", python_script("print(int(input()) * 2)", {{"stdin", "21"}}));
  ASSERT_EQ(sent.status, 201);
  EXPECT_THAT(text_of(sent.body.at("token")),
              MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-4[-0-9a-f]{21}"));
  const Json shown = api.await(sent.body.at("token"));
  EXPECT_EQ(shown.as_object().size(), 8);
  EXPECT_EQ(shown.at("status"), Json({{"id", 3}, {"description", "Accepted"}}));
  EXPECT_EQ(shown.at("stdout"), "42\n");
  EXPECT_EQ(shown.at("stderr"), nullptr);
  EXPECT_THAT(text_of(shown.at("time")), MatchesRegex("[0-9]\\.[0-9]{3}"));
  EXPECT_GT(shown.at("memory").as_int64(), 1000);
  EXPECT_EQ(api.judge0("GET /submissions/unknown").status, 404);
}

TEST_F(Judge0, OnlyBlanksAtTheEndsOfLinesAreIgnored) {
  const std::vector<std::pair<std::string, int>> cases = {
      {"Yes 1\n2", 3}, {"Yes 1  \r\n2\n\n\n", 3}, {"yes 1\n2", 4}, {"Yes  1\n2", 4},
      {"Yes 1 2", 4},  {"\nYes 1\n2", 4},         {"", 4}};
  for (const auto& [answer, status] : cases) {
    EXPECT_EQ(status_of(c_main(R"(puts("Yes 1 \n2");)", {{"expected_output", answer}})), status)
        << answer;
  }
}

TEST_F(Judge0, EachFailureHasItsStatus) {
  EXPECT_EQ(
      status_of(c_main("for (long i = 0; i < 20000000000; ++i);", {{"cpu_time_limit", "0.1"}})), 5);
  EXPECT_EQ(status_of(python_script("import time; time.sleep(30)", {{"wall_time_limit", 1}})), 5);
  EXPECT_EQ(status_of(c_main("*(int*)0 = 1;")), 7);
  EXPECT_EQ(status_of(c_main("for (int i = 0; i < 999999; ++i) puts(\"line\");")), 8);
  EXPECT_EQ(status_of(c_main("abort();")), 10);

  const Json exited = api.run(c_main("return 3;"));
  EXPECT_EQ(exited.at("status_id"), 11);
  EXPECT_EQ(exited.at("exit_code"), 3);
  EXPECT_EQ(exited.as_object().size(), 35) << "Judge0's SDK fails on a further field";
  const Json large = api.run(c_main("memset(malloc(1 << 28), 1, 1 << 28);"));
  EXPECT_EQ(large.at("status_id"), 12);
  EXPECT_THAT(text_of(large.at("message")), HasSubstr("memory limit"));
  const Json broken = api.run(c_main("no such thing"));
  EXPECT_EQ(broken.at("status_id"), 6);
  EXPECT_THAT(text_of(broken.at("compile_output")), HasSubstr("main.c:4"));
  EXPECT_EQ(broken.at("time"), nullptr);
  const Json unparsed = api.run(python_script("print("));
  EXPECT_EQ(unparsed.at("status_id"), 11);
  EXPECT_THAT(text_of(unparsed.at("stderr")), HasSubstr("SyntaxError"));
}

TEST_F(Judge0, BytesThatAreNotTextNeedBase64) {
  const Object echo = {{"language_id", 71},
                       {"source_code", in_base64("import os; os.write(1, os.read(0, 99) * 50)")},
                       {"stdin", "/w\n"}};
  const Json done = api.judge0("POST /submissions?wait=true&base64_encoded=true", echo).body;
  EXPECT_EQ(text_of(done.at("stdout")), std::string(60, '/') + "\n//////8=\n");
  const JsonReply plain = api.judge0("GET /submissions/" + text_of(done.at("token")));
  EXPECT_EQ(plain.status, 400);
  EXPECT_THAT(text_of(plain.body.at("error")), HasSubstr("base64_encoded=true"));
}

TEST_F(Judge0, OptionsAndArgumentsReachNoShell) {
  const Json shown = api.run(c_main(
      R"(for (int i = 1; i < argc; ++i) printf("[%s]", argv[i]); fflush(stdout); fprintf(stderr, "%d", N);)",
      {{"compiler_options", "-O2 -DN=7 -lm"},
       {"command_line_arguments", R"(a 'b c' "$HOME;\"" * '')"},
       {"redirect_stderr_to_stdout", true}}));
  EXPECT_EQ(shown.at("stdout"), R"([a][b c][$HOME;"][*][]7)");
  EXPECT_EQ(shown.at("stderr"), nullptr);
}

TEST_F(Judge0, AdditionalFilesAreCompiledImportedAndRead) {
  const Object zip = {{"additional_files", zip_in_base64({{"lib.c", "int n(void) { return 5; }"},
                                                          {"main.c", "overwrites nothing"},
                                                          {"helper.py", "n = 6"},
                                                          {"data/a.txt", "7"}})}};
  EXPECT_EQ(
      api.run(c_main(R"(int n(void); printf("%d%c", n(), getc(fopen("data/a.txt", "r")));)", zip))
          .at("stdout"),
      "57");
  EXPECT_EQ(api.run(python_script("import helper; print(helper.n)", zip)).at("stdout"), "6\n");
}

TEST_F(Judge0, AnInvalidFieldIsNamed) {
  const std::vector<std::tuple<const char*, Json, const char*>> cases = {
      {"language_id", 150, "language with id 150 doesn't exist"},
      {"language_id", nullptr, "can't be blank"},
      {"source_code", " ", "can't be blank"},
      {"cpu_time_limit", 16, "must be less than or equal to 15.0"},
      {"memory_limit", "1", "must be greater than or equal to 2048"},
      {"number_of_runs", "many", "is not a number"},
      {"callback_url", "http://127.0.0.1/", "setting callback is not allowed"},
      {"enable_network", true, "enabling network is not allowed"},
      {"compiler_options", "-fplugin=a.so", "the option '-fplugin=a.so' is not allowed"},
      {"compiler_options", "-Wl,-z", "the option '-Wl,-z' is not allowed"},
      {"compiler_options", "@file", "the option '@file' is not allowed"},
      {"command_line_arguments", "'a", "a quote is not closed"},
      {"additional_files", Json(zip_in_base64({{"main.c/a", ""}})),
       "no file can be named 'main.c/a'"}};
  for (const auto& [field, value, message] : cases) {
    const JsonReply reply = api.judge0("POST /submissions", c_main("", {{field, value}}));
    EXPECT_EQ(reply.status, 422) << field;
    EXPECT_EQ(reply.body, Json({{field, boost::json::array{message}}}));
  }
  EXPECT_EQ(api.judge0("POST /submissions?fields=time,odd", c_main("")).body.at("error"),
            "invalid fields: [odd]");
}

TEST_F(Judge0, ABatchTakesWhatIsValidAndCompilesEachSourceOnce) {
  // The compiler puts the time of day into the program and into the error.
  const Object timed = c_main("puts(__TIME__); /* " + random_hex(8) + " */");
  const Object broken = c_main("_Static_assert(0, __TIME__);");
  const auto send = [&](const boost::json::array& batch) {
    return api.judge0("POST /submissions/batch", {{"submissions", batch}});
  };
  const JsonReply sent = send({timed, Object(), broken});
  ASSERT_EQ(sent.status, 201);
  EXPECT_TRUE(sent.body.at(1).as_object().contains("source_code"));
  const Json first = api.await(sent.body.at(0).at("token"));
  const Json failed = api.await(sent.body.at(2).at("token"));
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));
  EXPECT_EQ(api.run(with_fields(timed, {{"stdin", "other"}})).at("stdout"), first.at("stdout"));
  EXPECT_EQ(api.run(broken).at("compile_output"), failed.at("compile_output"));

  EXPECT_EQ(api.judge0("GET /submissions/batch?fields=status_id&tokens=none," +
                       text_of(first.at("token")))
                .body,
            boost::json::parse(R"({"submissions": [null, {"status_id": 3}]})"));
  EXPECT_EQ(send(boost::json::array(1, Object())).status, 422);
  EXPECT_EQ(send({}).status, 400);
  EXPECT_EQ(send(boost::json::array(21, timed)).status, 400);
}

TEST_F(Judge0, TheServerDescribesItself) {
  EXPECT_EQ(api.judge0("GET /about").body.at("version"), "1.13.1");
  EXPECT_EQ(api.judge0("GET /statuses").body.at(13).at("id"), 14);
  EXPECT_EQ(api.judge0("GET /languages").body.at(0).at("id"), 48);
  EXPECT_EQ(api.judge0("GET /languages/all").body.at(0).at("is_archived"), false);
  EXPECT_EQ(api.judge0("GET /languages/62").body.at("source_file"), "Main.java");
  EXPECT_EQ(api.judge0("GET /languages/43").status, 404);
  EXPECT_EQ(api.judge0("GET /config_info").body.at("max_max_file_size"), 4096);
  EXPECT_EQ(api.judge0("GET /workers").body.at(0).at("working"), 0);
  EXPECT_EQ(api.judge0("GET /submissions").status, 403);
}

TEST_F(Judge0, EveryRouteOfBothProtocolsDemandsTheToken) {
  int walked = 0;
  for (const Route& route : api.server().router().routes()) {
    const bool is_jobe = route.pattern.starts_with(kJobePath);
    if (!is_jobe && !route.pattern.starts_with(kJudge0Path)) continue;
    ++walked;
    for (const Headers& headers : {Headers(), Headers{{"X-Auth-Token", "a"}, {"X-API-KEY", "a"}}}) {
      EXPECT_EQ(
          Wire(api.server().port()).exchange(route.method + " " + route.pattern, headers).status,
          is_jobe ? 403 : 401)
          << route.pattern;
    }
  }
  EXPECT_GE(walked, 20);
  EXPECT_TRUE(eventually(
      [&] { return Wire(api.server().port()).exchange("GET /judge0/about").status == 429; }));
}

TEST(RunApiQueue, AFullQueueRefusesAndTheServerStopsWithClientsWaiting) {
  RunServer api({.jobs = 1});
  ASSERT_TRUE(api.await_worker());
  const Object sleeper = python_script("import time; time.sleep(19)", {{"wall_time_limit", 20}});
  const Json body = {{"submissions", boost::json::array(20, sleeper)}};
  const Wire waiting(api.server().port());
  waiting.send_request("POST /judge0/submissions?wait=true", {{"X-Auth-Token", kRunToken}},
                       boost::json::serialize(sleeper));
  ASSERT_TRUE(eventually([&] { return api.judge0("GET /workers").body.at(0).at("working") == 1; }));
  for (std::size_t sent = 20; sent < kUnfinishedRunLimit; sent += 20) {
    ASSERT_EQ(api.judge0("POST /submissions/batch", body).status, 201);
  }
  const JsonReply refused = api.judge0("POST /submissions/batch", body);
  EXPECT_EQ(refused.status, 503);
  EXPECT_EQ(refused.body.at("error"), "queue is full");
  ASSERT_TRUE(eventually([&] { return api.judge0("POST /submissions", sleeper).status == 503; }));
  EXPECT_EQ(api.judge0("POST /submissions?wait=true", sleeper).body.at("error"), "queue is full");
  EXPECT_EQ(api.jobe("POST /runs", {{"run_spec", {{"language_id", "c"}, {"sourcecode", ""}}}})
                .body.at("outcome"),
            21);
}

TEST(RunApiWorkers, AWorkerOnAnotherMachineGetsAllOfARun) {
  const NatsServer nats;
  const std::string token = "a-token-for-the-workers";
  RunServer api({.jobs = 0, .nats = {.urls = nats.url()}, .worker_token = token});
  const Process worker(
      {gavel_program(), "worker", "--server", api.server().url(), "--nats", nats.url()},
      {.environment = {"GAVEL_WORKER_TOKEN=" + token}});
  ASSERT_TRUE(api.await_worker()) << worker.err();
  const Json shown =
      api.run(python_script("import sys, b; print(input(), b.n, sys.argv[1])",
                            {{"stdin", "1"},
                             {"additional_files", zip_in_base64({{"b.py", "n = 2"}})},
                             {"command_line_arguments", "3"},
                             {"expected_output", "1 2 4"}}));
  EXPECT_EQ(shown.at("stdout"), "1 2 3\n");
  EXPECT_EQ(shown.at("status_id"), 4);
}

TEST(RunApiCommand, ItNeverRunsWithoutAToken) {
  const Finished refused =
      run_gavel({"serve", "--run-api"}, {.environment = {"GAVEL_RUN_TOKEN= "}});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("GAVEL_RUN_TOKEN is not set"));
}

}  // namespace
}  // namespace gavel::testing
