#include "tests/end_to_end/formats/judging.hpp"
#include "tests/support/zip.hpp"

// Tests with no YAML at all, and the flags that say the rest.

namespace gavel::testing {
namespace {

class PlainTests : public ::testing::Test {
 protected:
  /// The exit code of `gavel grade`, which judges the solution 0 or 1.
  int grade(const std::string& problem, const std::string& solution,
            std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"grade", problem, solution});
    last = gavel_in(work, flags);
    return last.exit_code;
  }

  Folder work{{{"tests/1.in", "1\n"},
               {"tests/1.out", "2\n"},
               {"tests/2.in", "5\n"},
               {"tests/2.out", "10\n"},
               {"tests/10.in", "50\n"},
               {"tests/10.out", "100\n"},
               {"right.c", doubler()},
               {"low.c", doubler("if (n >= 5) --n;")}}};
  Finished last;
};

TEST_F(PlainTests, EveryNamingInAFolderOrAZip) {
  for (const auto& [input, answer] : Files{{"1.in", "1.ans"},
                                           {"INPUT1.TXT", "Output1.txt"},
                                           {"in/1.txt", "out/1.txt"},
                                           {"top/01", "top/01.a"}}) {
    const Files files = {{input, "5\r\n"},
                         {answer,
                          "\xEF\xBB\xBF"
                          "10\r\n"}};
    const Folder folder(files);
    for (const fs::path& problem : {folder.path(), work.write("tests.zip", zip_of(files))}) {
      EXPECT_EQ(grade(problem, "right.c"), 0) << input << last.out << last.err;
      EXPECT_EQ(grade(problem, "low.c"), 1) << input << last.out << last.err;
    }
  }
}

TEST_F(PlainTests, NumericOrderSurvivesImportAndExport) {
  ASSERT_EQ(gavel_in(work, {"import", "tests", "--out", "native"}).exit_code, 0);
  ASSERT_EQ(gavel_in(work, {"export", "tests", "--format", "domjudge"}).exit_code, 0);
  for (const char* problem : {"tests", "native", "tests.zip"}) {
    EXPECT_EQ(grade(problem, "low.c"), 1);
    EXPECT_THAT(last.out, HasSubstr("expected 10, got 8")) << problem;
  }
}

TEST_F(PlainTests, LimitsComeFromFlagsAndAreImported) {
  work.write("spin.c", doubler("for (volatile int go = 1; go;) {}"));
  work.write("hog.c", "volatile char big[1 << 27];\n" +
                          doubler("for (int i = 0; i < 1 << 27; i += 4096) big[i] = 1;"));
  EXPECT_EQ(grade("tests", "spin.c", {"--time-limit", "0.1"}), 1);
  EXPECT_THAT(last.out, HasSubstr("TLE"));
  ASSERT_EQ(gavel_in(work, {"import", "tests", "--out", "native", "--time-limit", "7.5",
                            "--memory-limit", "32"})
                .exit_code,
            0);
  EXPECT_THAT(work.read("native/problem.yaml"), HasSubstr("time_limit: 7.5\n"));
  EXPECT_EQ(grade("native", "hog.c"), 1);
  EXPECT_THAT(last.out, HasSubstr("MLE"));
}

TEST_F(PlainTests, CheckerFlagTakesArgumentsOrEitherProtocol) {
  const std::string testlib = R"(#include <cstdio>
int main(int, char** argv) {
  int output = 0, answer = 0;
  if (std::fscanf(std::fopen(argv[3], "r"), "%d", &answer) != 1) return 3;
  if (std::fscanf(std::fopen(argv[2], "r"), "%d", &output) != 1) return 2;
  return output <= answer ? 0 : 1;
}
)";
  work.write("check.cpp", testlib);
  work.write("check.py",
             "import sys\nsys.exit(42 if int(input()) <= int(open(sys.argv[2]).read()) else 43)\n");
  work.write("high.c", doubler("n += 2;"));
  for (const std::string checker : {"float_absolute_tolerance 2", "check.cpp", "check.py"}) {
    SCOPED_TRACE(checker);
    EXPECT_EQ(grade("tests", "low.c", {"--checker", checker}), 0) << last.out << last.err;
    ASSERT_EQ(gavel_in(work, {"export", "tests", "--checker", checker, "--out", "x.zip"}).exit_code,
              0);
    EXPECT_EQ(grade("x.zip", "low.c"), 0) << last.out << last.err;
    EXPECT_EQ(grade("x.zip", "high.c"), 1) << last.out << last.err;
  }
  EXPECT_EQ(grade("tests", "low.c", {"--checker", "icpc:check.cpp"}), 3);
  EXPECT_EQ(grade("tests", "low.c", {"--checker", "float_tolerence 2"}), 2);
}

TEST_F(PlainTests, NamedFiles) {
  work.write("files.c", R"(#include <stdio.h>
int main(void) {
  int n;
  if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout)) return 1;
  if (scanf("%d", &n) == 1) printf("%d\n", 2 * n);
}
)");
  EXPECT_EQ(grade("tests", "files.c"), 1);
  EXPECT_EQ(grade("tests", "files.c", {"--input-file", "input.txt", "--output-file", "output.txt"}),
            0);
  EXPECT_EQ(grade("tests", "right.c", {"--output-file", "output.txt"}), 1);
  EXPECT_THAT(last.out, HasSubstr("wrote no file output.txt"));
  ASSERT_EQ(gavel_in(work, {"import", "tests", "--out", "native", "--input-file", "input.txt",
                            "--output-file", "output.txt"})
                .exit_code,
            0);
  EXPECT_EQ(grade("native", "files.c"), 0);
}

}  // namespace
}  // namespace gavel::testing
