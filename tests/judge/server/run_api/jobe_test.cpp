#include <gmock/gmock.h>

#include "judge/server/run_api/recent_items.hpp"
#include "tests/judge/server/run_api/run_server.hpp"

namespace gavel::testing {
namespace {

class Jobe : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(api.await_worker()); }

  /// As CodeRunner sends it.
  JsonReply post(const std::string& language, const std::string& source,
                 const Json& parameters = boost::json::array(),
                 const Json& files = boost::json::array()) {
    return api.jobe("POST /runs/", {{"run_spec",
                                     {{"language_id", language},
                                      {"sourcecode", source},
                                      {"sourcefilename", "__tester__." + language},
                                      {"input", "4\n"},
                                      {"file_list", files},
                                      {"parameters", parameters}}}});
  }
  Json outcome_of(const std::string& language, const std::string& source,
                  const std::string& parameters = "{}") {
    return post(language, source, boost::json::parse(parameters)).body.at("outcome");
  }

  RunServer api;
};

TEST_F(Jobe, EachLanguageRuns) {
  const std::map<std::string, std::string> sources = {
      {"c", "#include <stdio.h>\nint main() { putchar(getchar()); puts(\"\"); }"},
      {"cpp", "#include <cstdio>\nint main() { putchar(getchar()); puts(\"\"); }"},
      {"java", "public class A { public static void main(String[] a) { System.out.println(4); } }"},
      {"nodejs", "console.log(4)"},
      {"pascal", "begin writeln(4) end."},
      {"python3", "print(input())"}};
  const Json languages = api.jobe("GET /languages").body;
  ASSERT_EQ(languages.as_array().size(), sources.size());
  for (const Json& language : languages.as_array()) {
    const std::string id = text_of(language.at(0));
    EXPECT_EQ(post(id, sources.at(id)).body, Json({{"run_id", nullptr},
                                                   {"outcome", 15},
                                                   {"cmpinfo", ""},
                                                   {"stdout", "4\n"},
                                                   {"stderr", ""}}))
        << id;
  }
}

TEST_F(Jobe, EachFailureHasItsOutcome) {
  const std::string unused = "int main() { int unused; }";
  EXPECT_EQ(outcome_of("C", unused), 11);
  EXPECT_EQ(outcome_of("c", unused, R"({"compileargs": ["-Wall"]})"), 11);
  EXPECT_EQ(outcome_of("c", unused, R"({"compileargs": ["-std=c11", "-x c"]})"), 15);
  EXPECT_EQ(outcome_of("c", "int main() { return 1; }"), 15);
  EXPECT_EQ(outcome_of("c", "int main() { return *(int*)0; }"), 12);
  EXPECT_EQ(outcome_of("python3", "print("), 11);
  EXPECT_EQ(outcome_of("python3", "assert False", R"({"interpreterargs": ["-O"]})"), 15);
  EXPECT_EQ(outcome_of("nodejs", "not a script"), 12);
  EXPECT_EQ(outcome_of("python3", "import sys; sys.stderr.write('a')"), 12);
  EXPECT_EQ(outcome_of("python3", "for _ in range(10**9): pass", R"({"cputime": "0.2"})"), 13);
  EXPECT_EQ(outcome_of("python3", "b'a' * 10**8", R"({"memorylimit": 30})"), 17);
  EXPECT_EQ(post("python3", R"(import os; os.write(1, b'\1\xc0\n'))").body.at("stdout"),
            "\\x01\\xc0\n");
}

TEST_F(Jobe, AMissingFileIsAskedForAndThenUsed) {
  const Json files = boost::json::parse(R"([["0123456789", "Part.java"]])");
  const std::string source =
      "public class A { public static void main(String[] a) { System.out.print(Part.n); } }";
  EXPECT_EQ(post("java", source, nullptr, files).status, 404);
  EXPECT_EQ(api.jobe("GET /files/0123456789").status, 404);
  EXPECT_EQ(api.jobe("PUT /files/0123456789", {{"file_contents", "!"}}).status, 400);
  const Json upload = {{"file_contents", in_base64("public class Part { static int n = 9; }")}};
  EXPECT_EQ(api.jobe("PUT /files/0123456789", upload).status, 204);
  EXPECT_EQ(api.jobe("GET /files/0123456789").status, 204);
  EXPECT_EQ(post("java", source, nullptr, files).body.at("stdout"), "9");
  for (const char* name : {"../a", "..", ""}) {
    const boost::json::array pair = {"0123456789", name};
    EXPECT_EQ(post("c", "", nullptr, boost::json::array(1, pair)).status, 400) << name;
  }
}

TEST_F(Jobe, ATemplateMayCompileRunAndImportWhatItWrites) {
  const Json result = post("python3", R"(
import subprocess
open("answer.py", "w").write("n = 5")
import answer
open("a.c", "w").write("int main() { return %d; }" % answer.n)
subprocess.run(["gcc", "a.c"], check=True)
print(subprocess.run("./a.out").returncode))")
                          .body;
  EXPECT_EQ(result.at("stderr"), "");
  EXPECT_EQ(result.at("stdout"), "5\n");
}

TEST_F(Jobe, ATemplateMayStartCompilersThatNeedTheirSettings) {
  const Json result = post("python3", R"py(
import subprocess
open("A.java", "w").write("class A { public static void main(String[] a) { System.out.print(1); } }")
open("b.cs", "w").write("class B { static void Main() { System.Console.Write(2); } }")
open("c.pas", "w").write("begin write(3) end.")
for build, run in [("javac A.java", "java A"), ("mcs b.cs", "mono b.exe"), ("fpc c.pas", "./c")]:
    subprocess.run(build.split(), check=True, stdout=subprocess.DEVNULL)
    subprocess.run(run.split(), check=True))py",
                           boost::json::parse(R"({"cputime": 30, "numprocs": 50})"))
                          .body;
  EXPECT_EQ(result.at("outcome"), 15) << result;
  EXPECT_EQ(result.at("stdout"), "123");
}

TEST_F(Jobe, ABadRequestGetsItsCauseAsAString) {
  const auto refusal = [&](const char* language, const char* parameters) {
    const JsonReply reply = post(language, "", boost::json::parse(parameters));
    return std::to_string(reply.status) + " " + text_of(reply.body);
  };
  EXPECT_EQ(refusal("octave", "{}"), "400 Language 'octave' is not known");
  EXPECT_THAT(refusal("c", R"({"cputime": 121})"), ::testing::StartsWith("400 cputime exceeds"));
  EXPECT_EQ(refusal("c", R"({"linkargs": ["-B/tmp"]})"), "400 the option '-B/tmp' is not allowed");
}

TEST(RecentItems, TheItemsUsedLongestAgoAreForgotten) {
  RecentItems<int> items(3, 100);
  for (const char* key : {"a", "b", "c"}) items.put(key, 1, 10);
  EXPECT_EQ(items.find("a"), 1);
  items.put("d", 2, 10);
  EXPECT_FALSE(items.find("b"));
  items.put("d", 3, 90);
  EXPECT_FALSE(items.find("c"));
  EXPECT_EQ(items.find("a"), 1);
  EXPECT_EQ(items.find("d"), 3);
}

}  // namespace
}  // namespace gavel::testing
