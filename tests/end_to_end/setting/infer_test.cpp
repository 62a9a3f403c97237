#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/gavel_in.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// The sum problem without a spec. Its tests have 5 to 7 numbers, and none has a negative sum.
Files without_spec(Files changes = {}) {
  changes.insert({{"input.yaml", "-"},
                  {"tests.yaml", "-"},
                  {"data/sample/1.in", "5\n3 1 4 1 5\n"},
                  {"data/sample/1.ans", "14\n"},
                  {"data/secret/1.in", "6\n987 7 7 12 -431 0\n"},
                  {"data/secret/1.ans", "582\n"},
                  {"data/secret/2.in", "7\n9 2 9 8 1 65 2\n"},
                  {"data/secret/2.ans", "96\n"}});
  return sum_problem(changes);
}

boost::json::value stress_report(const Folder& folder, const std::string& budget = "300") {
  const Finished run =
      gavel_in(folder, {"stress", ".", "mine.c", "--seed", "1", "--json", "--budget", budget});
  EXPECT_LE(run.exit_code, 1) << run.err;
  return boost::json::parse(run.out);
}

const std::string kPassesTheTestsOnly = sum_solution("sum = labs(sum);");
const std::string kFailsAboveSixty = sum_solution("for (i = 0; i < n; ++i) sum += a[i] > 60;");

/// A validator in C that accepts what it can read and `condition` holds for.
std::string validator_for(const std::string& condition) {
  return sum_solution("return " + condition + " ? 42 : 43;");
}

TEST(InferCommand, PrintsADraftThatAcceptsTheTests) {
  const Folder folder(without_spec());
  const Finished run = gavel_in(folder, {"infer", "."});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("  n: 1..7\n  a: -440..1000\n"));
  folder.write("input.yaml", run.out);
  EXPECT_EQ(gavel_in(folder, {"validate", ".", "data/secret/1.in", "data/secret/2.in"}).exit_code,
            0);
}

TEST(InferCommand, LearnsTheLeastSizeFromTheValidator) {
  const Folder folder(without_spec({{"input_validators/three.c", validator_for("n >= 3")}}));
  EXPECT_THAT(gavel_in(folder, {"infer", "."}).out, HasSubstr("  n: 3..7\n"));
}

TEST(InferCommand, SaysWhatStoppedIt) {
  const Folder folder(without_spec({{"data/secret/2.in", "1\n\xC3\xA9\n"}}));
  const Finished run = gavel_in(folder, {"infer", "."});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("secret/2 has text with characters other than printable ASCII"));
}

TEST(StressWithoutSpec, FindsWhatTheTestsMissAndSaysThatItGuessed) {
  const Folder folder(without_spec({{"mine.c", kPassesTheTestsOnly}}));
  const boost::json::value report = stress_report(folder);
  EXPECT_EQ(report.at_pointer("/counterexample/input"), "1\n-1\n");
  EXPECT_EQ(report.at_pointer("/counterexample/format_inferred"), true);
  EXPECT_THAT(gavel_in(folder, {"stress", ".", "mine.c", "--budget", "300"}).out,
              HasSubstr("inferred from the tests"));
}

TEST(StressWithoutSpec, StartsFromTheProblemsOwnTests) {
  const Folder folder(without_spec({{"mine.c", sum_solution("sum += a[0] == 987 && a[1] == 7;")}}));
  const boost::json::value report = stress_report(folder);
  EXPECT_EQ(report.at("failed_test"), "secret/1");
  EXPECT_EQ(report.at_pointer("/counterexample/input"), "2\n987 7\n");
}

TEST(StressWithoutSpec, ShowsAFailingTestEvenWithoutAReference) {
  const Folder folder(without_spec({{"mine.c", kFailsAboveSixty},
                                    {"submissions/accepted/first.c", "-"},
                                    {"submissions/accepted/second.c", "-"}}));
  const boost::json::value report = stress_report(folder);
  EXPECT_EQ(report.at_pointer("/counterexample/input"), "7\n9 2 9 8 1 65 2\n");
  EXPECT_THAT(report.at_pointer("/notes/0").as_string().c_str(), HasSubstr("no reference"));
}

/// The problem promises a sum that is not negative, so the program is right. `objector` is all that
/// can tell.
void expect_no_accusation(Files objector, const std::string& reason) {
  objector.emplace("mine.c", kPassesTheTestsOnly);
  const Folder folder(without_spec(objector));
  // The budget doubles until the search has come to such an input.
  for (int budget = 1; budget <= 64; budget *= 2) {
    const boost::json::value report = stress_report(folder, std::to_string(budget));
    ASSERT_TRUE(report.at("counterexample").is_null()) << report;
    for (const boost::json::value& note : report.at("notes").as_array()) {
      if (note.as_string().find(reason) != boost::json::string::npos) return;
    }
  }
  ADD_FAILURE() << "no note says: " << reason;
}

TEST(StressWithoutSpec, AccusesNobodyOfAnInputThatAValidatorRefuses) {
  expect_no_accusation({{"input_validators/sum.c", validator_for("sum >= 0")}}, "sum.c refuses it");
}

TEST(StressWithoutSpec, AccusesNobodyWhereAcceptedSolutionsDisagree) {
  expect_no_accusation({{"submissions/accepted/second.c", sum_solution("if (sum < 0) sum = 0;")}},
                       "the accepted solutions disagree");
}

TEST(StressWithoutSpec, AccusesNobodyWhereTheReferenceIsUndefined) {
  expect_no_accusation({{"submissions/accepted/first.c",
                         sum_solution("volatile long twice = sum << 1; (void)twice;")}},
                       "the reference is not clean under sanitizers");
}

TEST(StressWithoutSpec, RefusesToGuessWhereItHasDoubts) {
  const Folder folder(without_spec({{"mine.c", sum_solution()},
                                    {"data/secret/3.in", "9\n1 1\n"},
                                    {"data/secret/3.ans", "2\n"}}));
  const Finished run = gavel_in(folder, {"stress", ".", "mine.c"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("in secret/3 it is 9 and the count is 2"));
  EXPECT_THAT(run.err, HasSubstr("passes 4 tests"));
}

TEST(GradeWithoutSpec, ShrinksOnlyAsFarAsTheAcceptedSolutionsAgree) {
  const Folder folder(
      without_spec({{"mine.c", kFailsAboveSixty},
                    {"submissions/accepted/second.c", sum_solution("sum += n == 1;")}}));
  const Finished run = gavel_in(folder, {"grade", ".", "mine.c", "--explain", "--budget", "300"});
  EXPECT_THAT(run.out, ::testing::ContainsRegex("--- input ---\n2\n(61 0|0 61)\n"));
  EXPECT_THAT(run.out, HasSubstr("inferred from the tests"));
}

TEST(BatchWithoutSpec, ShowsStudentsNoSecretTestAndNoSecretBound) {
  const Folder folder(without_spec({{"data/secret/3.in", "1\n61\n"},
                                    {"data/secret/3.ans", "61\n"},
                                    {"class/al.c", kFailsAboveSixty}}));
  const Folder out;
  const Finished run = gavel_in(
      folder, {"batch", ".", "class", "--out", out / "report", "--explain", "--budget", "300"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const std::string page = out.read("report/feedback/al.html");
  EXPECT_THAT(page, HasSubstr("1\n62\n"));
  EXPECT_THAT(page, HasSubstr("inferred from the tests"));

  // Only the greatest value of the secret tests makes this one fail.
  folder.write("class/al.c", sum_solution("for (i = 0; i < n; ++i) sum += a[i] > 986;"));
  gavel_in(folder, {"batch", ".", "class", "--out", out / "report", "--explain", "--budget", "1"});
  EXPECT_THAT(out.read("report/feedback/al.html"), Not(HasSubstr("987\n")));
}

}  // namespace
}  // namespace gavel::testing
