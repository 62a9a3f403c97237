#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using namespace std::string_literals;

Program cat_program() { return c_program("for (int c; (c = getchar()) >= 0;) putchar(c);"); }

Result graded_output(const std::string& output, const std::string& answer,
                     const std::vector<std::string>& checker_args = {}) {
  Problem problem = problem_of(output, answer);
  problem.limits.output = 64 * kMiB;
  problem.tests[0].checker_args = checker_args;
  return grade(problem, cat_program());
}

Result graded_by(const std::string& checker, Protocol protocol = Protocol::Icpc) {
  Problem problem = problem_of("in", "ans");
  problem.limits.validation_time = from_seconds(0.5);
  problem.checkers = {{c_program(checker), protocol}};
  return grade(problem, c_program("printf(\"out\");"));
}

TEST(Checking, ForgivesWhitespaceUnlessAskedNotTo) {
  EXPECT_EQ(summary_of(graded_output("1 2  \r\n3", "1 2\n3\n")), "AC");
  EXPECT_THAT(summary_of(graded_output("1 2  \r\n3", "1 2\n3\n", {"space_change_sensitive"})),
              AllOf(StartsWith("WA"), HasSubstr("whitespace")));
}

TEST(Checking, ShowsTheFirstDifferenceInItsSurroundings) {
  const TestResult test = graded_output("a\nb\nc\nd 200.\n", "a\nb\nc\nd 300.\n").tests.at(0);
  EXPECT_EQ(test.message, "line 4, token 2: expected 300., got 200.");
  EXPECT_EQ(test.excerpt_line, 2);
  EXPECT_THAT(test.answer_excerpt, StartsWith("b\nc\nd 300."));
  EXPECT_THAT(test.output_excerpt, StartsWith("b\nc\nd 200."));
}

TEST(Checking, AnAnswersEncodingIsNeverChargedToTheContestant) {
  EXPECT_EQ(summary_of(graded_output("7\n",
                                     "\xef\xbb\xbf"
                                     "7\n")),
            "AC");
  EXPECT_THAT(
      [] {
        graded_output("7\n",
                      "\xff\xfe"
                      "7\0\n\0"s);
      },
      ::testing::ThrowsMessage<UserError>(HasSubstr("secret/1.ans")));
}

TEST(Checking, AHugeTokenGetsAShortMessage) {
  const Result result =
      graded_output(std::string(10 * kMiB, '1'), "1.5", {"float_tolerance", "1e-6"});
  EXPECT_EQ(result.verdict, Verdict::WA);
  EXPECT_LT(result.tests.at(0).message.size() + result.tests.at(0).output_excerpt.size(), 2000);
}

TEST(Checking, BytesStayBytes) {
  EXPECT_EQ(summary_of(graded_output("\xff\x00\x1b"s, "\xff\x00\x1b"s)), "AC");
  EXPECT_EQ(graded_output("\xff\x00\x1b"s, "\xfe\x00\x1b"s).verdict, Verdict::WA);
}

TEST(Checking, AnIcpcCheckerGetsItsFilesAndIsHeard) {
  const Result result = graded_by(R"(char in[9], ans[9], out[9];
      fscanf(fopen(argv[1], "r"), "%8s", in); fscanf(fopen(argv[2], "r"), "%8s", ans);
      scanf("%8s", out); chdir(argv[3]);
      fprintf(fopen("judgemessage.txt", "w"), "%s %s %s", in, ans, out);
      fputs("try again", fopen("teammessage.txt", "w"));
      return 43;)");
  EXPECT_EQ(summary_of(result), "WA in ans out");
  EXPECT_EQ(result.tests.at(0).team_message, "try again");
  EXPECT_EQ(summary_of(graded_by("return 42;")), "AC");
}

TEST(Checking, ATestlibCheckerGetsItsFilesAndIsHeard) {
  EXPECT_EQ(summary_of(graded_by(R"(char word[9];
                for (int i = 1; i < 4 && fscanf(fopen(argv[i], "r"), "%8s", word); ++i)
                  fprintf(stderr, "%s ", word);
                return 1;)",
                                 Protocol::Testlib)),
            "WA in out ans");
  EXPECT_EQ(graded_by("return 0;", Protocol::Testlib).verdict, Verdict::AC);
  EXPECT_EQ(graded_by("return 2;", Protocol::Testlib).verdict, Verdict::WA);
  EXPECT_EQ(graded_by("return 3;", Protocol::Testlib).verdict, Verdict::JE);
}

TEST(Checking, ACheckerThatFailsIsJeAndSaysHow) {
  EXPECT_THAT(graded_by("abort();").message, HasSubstr("SIGABRT"));
  EXPECT_THAT(graded_by("sleep(30);").message, HasSubstr("wall-clock limit"));
  EXPECT_THAT(summary_of(graded_by("return 0;")),
              AllOf(StartsWith("JE"), HasSubstr("exit code 0")));
  EXPECT_THROW(graded_by("not C"), UserError);
}

TEST(Checking, PassesGoOnWhileTheCheckerAsks) {
  Problem problem = problem_of("1", "");
  problem.checkers = {{c_program(R"(int n; scanf("%d", &n); chdir(argv[3]);
      if (n < 8) fprintf(fopen("nextpass.in", "w"), "%d", n);
      return n <= 8 ? 42 : 43;)")}};
  auto times = [](const std::string& factor) {
    return c_program(R"(int n; scanf("%d", &n); printf("%d", n * )" + factor + ");");
  };
  problem.max_passes = 3;
  EXPECT_EQ(summary_of(grade(problem, times("2"))), "AC");
  EXPECT_EQ(grade(problem, times("3")).verdict, Verdict::WA);
  problem.max_passes = 2;
  EXPECT_EQ(grade(problem, times("2")).verdict, Verdict::JE);
}

TEST(Checking, NamedFilesTakeThePlaceOfTheStreams) {
  Problem problem = problem_of("7", "7");
  problem.input_file = "input.txt";
  problem.output_file = "output.txt";
  EXPECT_EQ(summary_of(grade(problem, c_program(R"(freopen("input.txt", "r", stdin);
                freopen("output.txt", "w", stdout); putchar(getchar());)"))),
            "AC");
  EXPECT_EQ(summary_of(grade(problem, c_program("puts(\"7\");"))),
            "WA the program wrote no file output.txt");
}

TEST(Checking, ARememberedResultYieldsToAChangedLimitOrAnswer) {
  const Folder cache;
  Engine engine(SandboxOptions::from_environment(), cache.path());
  const Program slow = c_program("while (clock() < CLOCKS_PER_SEC / 5) {} puts(\"7\");");
  Problem problem = problem_of("", "7");
  auto again = [&] { return grade(problem, slow, {.run = {.reuse_results = true}}, engine); };

  const Result first = again();
  EXPECT_EQ(first.verdict, Verdict::AC);
  EXPECT_EQ(again().tests.at(0).wall, first.tests.at(0).wall);
  problem.limits.time = from_seconds(0.1);
  EXPECT_EQ(again().verdict, Verdict::TLE);
  problem = problem_of("", "8");
  EXPECT_EQ(again().verdict, Verdict::WA);
}

TEST(Checking, PartOfAScoreIsNeverAcceptedOnAPassFailProblem) {
  EXPECT_THAT(summary_of(graded_by(R"(fputs("points 0.5", stderr); return 7;)", Protocol::Testlib)),
              AllOf(StartsWith("JE"), HasSubstr("pass-fail")));
  const auto multiplied_by = [](const std::string& share) {
    return graded_by(R"(chdir(argv[3]); fputs(")" + share +
                     R"(", fopen("score_multiplier.txt", "w")); return 42;)")
        .verdict;
  };
  EXPECT_EQ(multiplied_by("0.5"), Verdict::JE);
  EXPECT_EQ(multiplied_by("1"), Verdict::AC);
}

}  // namespace
}  // namespace gavel::testing
