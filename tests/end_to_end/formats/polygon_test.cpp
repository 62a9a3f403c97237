#include "tests/end_to_end/formats/judging.hpp"

// Polygon packages whose programs speak testlib's protocol, through import and every export.

namespace gavel::testing {
namespace {

/// Stands where testlib.h does, and ends a program as testlib would.
const std::string kProtocolHeader = R"(#include <cstdio>
#include <cstdlib>
[[noreturn]] inline void quit(int code, const char* message) {
  std::fprintf(stderr, "%s\n", message);
  std::exit(code);
}
inline int read_int(std::FILE* file, int code) {
  int number = 0;
  if (file == nullptr || std::fscanf(file, "%d", &number) != 1) quit(code, "no number");
  return number;
}
)";

/// Wants the answer, and runs `near` for an output that is lower by two.
std::string testlib_checker(const std::string& near) {
  return R"(#include "testlib.h"
int main(int argc, char** argv) {
  if (argc != 4) quit(3, "FAIL usage");
  const int answer = read_int(std::fopen(argv[3], "r"), 3);
  const int output = read_int(std::fopen(argv[2], "r"), 2);
  if (output == answer - 2) { )" +
         near + R"( }
  if (output != answer) quit(1, "wrong answer it differs");
  quit(0, "ok");
}
)";
}

/// Passes the reply on to the checker, unless it is negative.
const std::string kTestlibInteractor = R"(#include "testlib.h"
int main(int, char** argv) {
  std::printf("%d\n", read_int(std::fopen(argv[1], "r"), 3));
  std::fflush(stdout);
  const int reply = read_int(stdin, 2);
  if (reply < 0) quit(1, "wrong answer negative");
  std::fprintf(std::fopen(argv[2], "w"), "%d\n", reply);
  quit(0, "ok");
}
)";

struct PolygonParts {
  std::string tests =
      "<tests><test method='manual' sample='true'/><test cmd='gen 4'/><test cmd='gen 50'/></tests>";
  std::string judging;  ///< The attributes of <judging>.
  std::string assets;
  std::string near;  ///< See `testlib_checker`.
  std::string low_tag = "wrong-answer";
};

/// A standard package: one input with CRLF, commands for the others, and no answers.
Files polygon_package(const PolygonParts& parts) {
  const std::string xml =
      "<problem short-name='twice'><judging " + parts.judging +
      "><testset name='tests'><time-limit>5000</time-limit><memory-limit>268435456</memory-limit>"
      "<input-path-pattern>tests/%02d</input-path-pattern>"
      "<answer-path-pattern>tests/%02d.a</answer-path-pattern>" +
      parts.tests +
      "</testset></judging><files><resources><file path='files/testlib.h'/></resources>"
      "<executables><executable><source path='files/gen.cpp'/></executable></executables></files>"
      "<assets><checker type='testlib'><source path='files/check.cpp'/></checker>" +
      parts.assets +
      "<validators><validator><source path='files/val.cpp'/></validator></validators><solutions>"
      "<solution tag='main'><source path='solutions/right.c'/></solution>"
      "<solution tag='rejected'><source path='solutions/mute.c'/></solution>"
      "<solution tag='" +
      parts.low_tag +
      "'><source path='solutions/low.c'/></solution></solutions></assets></problem>";
  return {{"problem.xml", xml},
          {"tests/01", "1\r\n"},
          {"files/testlib.h", kProtocolHeader},
          {"files/check.cpp", testlib_checker(parts.near)},
          {"files/interactor.cpp", kTestlibInteractor},
          {"files/gen.cpp",
           "#include \"testlib.h\"\nint main(int, char** argv) { std::puts(argv[1]); }\n"},
          {"files/val.cpp",
           "#include \"testlib.h\"\n"
           "int main() { if (read_int(stdin, 3) > 99) quit(3, \"FAIL too large\"); }\n"},
          {"solutions/right.c", doubler()},
          {"solutions/mute.c", doubler("if (n == 4) return 0;")},
          {"solutions/low.c", doubler("if (n >= 10) --n;")}};
}

const Outcomes kPolygonVerdicts = {{"right.c", "AC"}, {"mute.c", "WA"}, {"low.c", "WA"}};
const std::string kInteractorAsset =
    "<interactor><source path='files/interactor.cpp'/></interactor>";

TEST(PolygonPackages, StandardPackageIsRebuilt) {
  expect_round_trips(polygon_package({}), kPolygonVerdicts);
}

TEST(PolygonPackages, ValidatorRefusesAGeneratedInput) {
  const Folder folder(polygon_package({.tests = "<tests><test/><test cmd='gen 100'/></tests>"}));
  const Finished finished = gavel_in(folder, {"grade", ".", "solutions/right.c"});
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("FAIL too large"));
}

TEST(PolygonPackages, CheckerThatFailsIsAJudgeErrorAfterExportToo) {
  const Folder folder(polygon_package({.near = "quit(3, \"FAIL the jury is beaten\");"}));
  const Folder work;
  ASSERT_EQ(gavel_in(work, {"export", folder.path(), "--out", "twice.zip"}).exit_code, 0);
  for (const fs::path& problem : {folder.path(), work / "twice.zip"}) {
    const Finished finished = gavel_in(folder, {"grade", problem, "solutions/low.c"});
    EXPECT_EQ(finished.exit_code, 3);
    EXPECT_THAT(finished.out, HasSubstr("the jury is beaten"));
  }
}

TEST(PolygonPackages, FullInteractivePackage) {
  expect_round_trips(
      merged(polygon_package({.assets = kInteractorAsset}), {{"tests/01.a", "2\n"},
                                                             {"tests/02", "4\n"},
                                                             {"tests/02.a", "8\n"},
                                                             {"tests/03", "50\n"},
                                                             {"tests/03.a", "100\n"}}),
      kPolygonVerdicts);
}

TEST(PolygonPackages, InteractorWritesTheAnswersOfAStandardPackage) {
  expect_round_trips(polygon_package({.assets = kInteractorAsset}), kPolygonVerdicts);
}

TEST(PolygonPackages, ASearchBlamesNoRightSolutionOfAnInteractiveProblem) {
  const Folder folder(merged(polygon_package({.assets = kInteractorAsset}),
                             {{"input.yaml", "vars: {n: 1..99}\ninput: [n]\n"}}));
  const Finished right = gavel_in(folder, {"stress", ".", "solutions/right.c", "--budget", "1"});
  EXPECT_EQ(right.exit_code, 0) << right.out << right.err;
  EXPECT_EQ(gavel_in(folder, {"stress", ".", "solutions/low.c"}).exit_code, 1);
}

TEST(PolygonPackages, GroupsWithPointsAndDependencies) {
  expect_round_trips(polygon_package({.tests = R"(<tests><test sample='true' group='0'/>
<test cmd='gen 5' group='2' points='25'/><test cmd='gen 50' group='2' points='45'/>
<test cmd='gen 3' group='1' points='0'/><test cmd='gen 4' group='1' points='30'/></tests>
<groups><group name='1' points-policy='complete-group'/><group name='2' points-policy='each-test'>
<dependencies><dependency group='1'/></dependencies></group></groups>)"}),
                     {{"right.c", "AC 100"}, {"mute.c", "WA 0"}, {"low.c", "WA 55"}});
}

TEST(PolygonPackages, PointsFromTheChecker) {
  PolygonParts parts{.tests =
                         "<tests><test points='20'/><test cmd='gen 4' points='30'/>"
                         "<test cmd='gen 50' points='50'/></tests>",
                     .near = "quit(7, \"points 10 near\"); // quitp\n",
                     .low_tag = "time-limit-exceeded-or-accepted"};
  const std::string refusal = "a part of a test's maximum";
  const Departures departures{.refusals = {{"legacy", refusal}, {"domjudge", refusal}}};
  expect_round_trips(polygon_package(parts),
                     {{"right.c", "AC 100"}, {"mute.c", "WA 70"}, {"low.c", "AC 60"}}, departures);
  parts.judging = "treat-points-from-checker-as-percent='true'";
  expect_round_trips(polygon_package(parts),
                     {{"right.c", "AC 100"}, {"mute.c", "WA 70"}, {"low.c", "AC 55"}}, departures);
}

TEST(PolygonPackages, ACheckerKnowsTheGroupAndMayGiveAPartOfIt) {
  Files files = polygon_package({.tests = R"(<tests><test group='1' points='40'/>
<test cmd='gen 4' group='2' points='60'/></tests>
<groups><group name='2' points-policy='complete-group'/></groups>)"});
  files["files/check.cpp"] = R"source(#include <cstring>
#include "testlib.h"
int main(int argc, char** argv) {
  if (argc != 8 || std::strcmp(argv[3], "--group") != 0) quit(3, "FAIL usage");
  const int output = read_int(std::fopen(argv[6], "r"), 2);
  if (output == 0 && argv[4][0] == '1') quit(0, "checking\npartially correct (0)");
  if (output == 0) quit(50, "checking\npartially correct (50)");
}
)source";
  files["solutions/low.c"] = doubler("n = 0;");
  const std::string refusal = "a part of a test's maximum";
  expect_round_trips(files, {{"right.c", "AC 100"}, {"mute.c", "WA 40"}, {"low.c", "WA 30"}},
                     {.refusals = {{"legacy", refusal}, {"domjudge", refusal}}});
}

TEST(PolygonPackages, NamedFiles) {
  Files files = polygon_package({.judging = "input-file='twice.in' output-file='twice.out'"});
  files["solutions/right.c"] = R"(#include <stdio.h>
int main(void) {
  int n;
  if (fscanf(fopen("twice.in", "r"), "%d", &n) != 1) return 1;
  fprintf(fopen("twice.out", "w"), "%d\n", 2 * n);
}
)";
  files["solutions/low.c"] = "int main(void) {}\n";
  const std::string refusal = "named files";
  expect_round_trips(files, merged({{"mute.c", "RTE"}}, kPolygonVerdicts),
                     {.refusals = {{"icpc", refusal}, {"legacy", refusal}, {"domjudge", refusal}}});
}

}  // namespace
}  // namespace gavel::testing
