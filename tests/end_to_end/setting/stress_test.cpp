#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

/// Fails on a first number of 5 or more, if there is a second.
const std::string kFailsFromFive = sum_solution("sum += n > 1 && a[0] >= 5;");

/// `gavel stress . mine.c` in the folder.
Finished stress_mine(const Folder& folder, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"stress", ".", "mine.c", "--seed", "1", "--budget", "300"});
  return run_gavel(flags, {.folder = folder.path()});
}

TEST(StressCommand, PrintsInputExpectedActualAndSeedAndWritesNothing) {
  const Folder folder(sum_problem({{"mine.c", kFailsFromFive}}));
  const Finished run = stress_mine(folder);
  EXPECT_EQ(run.exit_code, 1) << run.err;
  EXPECT_THAT(run.out,
              HasSubstr("--- input ---\n2\n5 0\n\n--- expected ---\n5\n\n--- actual ---\n6\n"));
  EXPECT_THAT(run.out, HasSubstr("--seed 1\n"));
  EXPECT_FALSE(fs::exists(folder / "hardened"));
  EXPECT_FALSE(fs::exists(folder / "data/secret"));
}

TEST(StressCommand, SavesATestThatCatchesTheSubmission) {
  const Folder folder(sum_problem({{"mine.c", kFailsFromFive}, {"tests.yaml", "tests: {}\n"}}));
  const auto grade = [&] { return run_gavel({"grade", ".", "mine.c"}, {.folder = folder.path()}); };
  EXPECT_EQ(grade().exit_code, 0);
  const boost::json::value report =
      boost::json::parse(stress_mine(folder, {"--save", "--json"}).out);
  EXPECT_GE(report.at("cases").as_int64(), 1);
  EXPECT_EQ(report.at_pointer("/counterexample/verdict"), "WA");
  EXPECT_EQ(report.at_pointer("/counterexample/answer"), "5\n");
  EXPECT_EQ(report.at_pointer("/counterexample/output"), "6\n");
  EXPECT_EQ(folder.read(report.at("saved_as").as_string().c_str()), "2\n5 0\n");
  EXPECT_EQ(grade().exit_code, 1);
}

TEST(StressCommand, NeedsOnlyASpecAndABruteForce) {
  const Folder folder(
      {{"input.yaml", kSumSpec}, {"mine.c", kFailsFromFive}, {"brute.c", sum_solution()}});
  const Finished without = stress_mine(folder);
  EXPECT_EQ(without.exit_code, 2);
  EXPECT_THAT(without.err, HasSubstr("--reference FILE"));
  EXPECT_THAT(stress_mine(folder, {"--reference", "brute.c"}).out, HasSubstr("2\n5 0\n"));
}

TEST(StressCommand, ExitsWithZeroIfNothingFails) {
  const Folder folder(sum_problem({{"mine.c", sum_solution()}}));
  const Finished run =
      run_gavel({"stress", ".", "mine.c", "--budget", "0.3", "--json"}, {.folder = folder.path()});
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_TRUE(boost::json::parse(run.out).at("counterexample").is_null());
}

TEST(StressCommand, ShowsACompileError) {
  const Folder folder(sum_problem({{"mine.c", "int main(void) { return unheard_of; }\n"}}));
  const Finished run = stress_mine(folder, {"--json"});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(boost::json::parse(run.out).at("compile_error").as_string().c_str(),
              HasSubstr("unheard_of"));
}

TEST(StressCommand, KeepsEscapeSequencesOffTheTerminal) {
  const Folder folder(sum_problem({{"mine.c", sum_solution(R"(printf("\033[2J");)")}}));
  const Finished run = stress_mine(folder);
  EXPECT_THAT(run.out, HasSubstr("\\x1b[2J"));
  EXPECT_EQ(run.out.find('\033'), std::string::npos);
}

TEST(GradeExplain, ShrinksTheFailingOfficialTest) {
  const Folder folder(sum_problem({{"mine.c", kFailsFromFive}}));
  const Finished run = run_gavel({"grade", ".", "mine.c", "--explain", "--budget", "300", "--json"},
                                 {.folder = folder.path()});
  EXPECT_EQ(run.exit_code, 1) << run.err;
  EXPECT_EQ(boost::json::parse(run.out).at_pointer("/results/0/counterexample/input"), "2\n5 0\n");
}

/// A problem whose only test is this one, with the sum 12.
Files with_only_test(const std::string& input, Files changes = {}) {
  changes.insert({{"mine.c", kFailsFromFive},
                  {"tests.yaml", "tests: {}\n"},
                  {"data/sample/1.in", input},
                  {"data/sample/1.ans", "12\n"}});
  return sum_problem(changes);
}

Finished explain_mine(const Folder& folder, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"grade", ".", "mine.c", "--explain", "--budget", "300"});
  return run_gavel(flags, {.folder = folder.path()});
}

TEST(GradeExplain, ShrinksALooselyFormattedTestThatValidateRefuses) {
  for (const std::string input : {"3\n7 1 4", "3 \r\n7  1\t4 \r\n\r\n"}) {
    const Folder folder(with_only_test(input));
    EXPECT_THAT(explain_mine(folder).out, HasSubstr("--- input ---\n2\n5 0\n"));
    EXPECT_EQ(run_gavel({"validate", ".", "data/sample/1.in"}, {.folder = folder.path()}).exit_code,
              1);
  }
}

TEST(GradeExplain, SaysWhenOnlyTheWhiteSpaceMakesItFail) {
  const Folder folder(
      with_only_test("3\n7 1 4", {{"mine.c", sum_solution("sum += getchar() < 0;")}}));
  EXPECT_THAT(explain_mine(folder).out,
              HasSubstr("Not shrunk: the submission passes the test once"));
}

TEST(GradeExplain, NamesTheRuleThatTheTestBreaks) {
  const Folder folder(with_only_test("2\n2012 -2000\n"));
  EXPECT_THAT(explain_mine(folder).out,
              HasSubstr("Not shrunk: the test is not valid: input.yaml refuses it: a is 2012"));
}

TEST(GradeExplain, AsksForAReferenceAndChecksTheOneGiven) {
  const Folder folder(with_only_test("3\n7 1 4\n", {{"submissions/accepted/first.c", "-"},
                                                    {"submissions/accepted/second.c", "-"},
                                                    {"brute.c", sum_solution()}}));
  EXPECT_THAT(explain_mine(folder).out, HasSubstr("Not shrunk: the problem has no reference"));
  EXPECT_THAT(explain_mine(folder, {"--reference", "brute.c"}).out, HasSubstr("\n2\n5 0\n"));
  const Finished wrong = explain_mine(folder, {"--reference", "mine.c", "--json"});
  EXPECT_EQ(boost::json::parse(wrong.out).at_pointer("/results/0/not_shrunk"),
            "the reference fails the test too");
}

}  // namespace
}  // namespace gavel::testing
