#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/sum_problem.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(VerifyCommand, ShowsSolutionsByTests) {
  const Folder folder(
      sum_problem({{"submissions/wrong_answer/seven.c", sum_solution("sum += sum == 7;")}}));
  const Finished run = run_gavel({"verify", folder.path()});
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
  EXPECT_THAT(run.out, ContainsRegex("accepted/first.c +\\.+\n"));
  EXPECT_THAT(run.out, ContainsRegex("wrong_answer/seven.c +W\\.+\n"));
  EXPECT_THAT(run.out, ::testing::EndsWith(" is ready\n"));
}

TEST(VerifyCommand, WarnsOfAKindOfAnswerWithoutALargeTest) {
  const std::string solution = sum_solution(R"(if (sum == 0) return puts("Nothing") < 0;)");
  const std::string tests = "tests:\n  bounds: boundaries\n  zero: {text: \"1\\n0\"}\n";
  const Folder folder(sum_problem({{"submissions/accepted/first.c", solution},
                                   {"submissions/accepted/second.c", "-"},
                                   {"tests.yaml", tests}}));
  const std::string warning = "no large test has \"nothing\" as an answer";
  EXPECT_THAT(run_gavel({"verify", folder.path()}).out, HasSubstr(warning));
  folder.write("tests.yaml", tests + "  zeros: {random: {n: max, a: 0}}\n");
  EXPECT_THAT(run_gavel({"verify", folder.path()}).out, ::testing::Not(HasSubstr(warning)));
}

TEST(VerifyCommand, GivesACachedFindingItsPlaceAndItsRemedy) {
  const Folder folder(sum_problem({{"tests.yaml", "tests:\n  three: {random: {n: 3}}\n"}}));
  for (const char* pass : {"found", "cached"}) {
    EXPECT_THAT(run_gavel({"verify", folder.path()}).out,
                ::testing::AllOf(HasSubstr("input.yaml:1:11: warning: no test has n = 1\n"),
                                 HasSubstr("or tighten the bound")))
        << pass;
  }
}

TEST(VerifyCommand, ReportsOnEachProblemAndExitsWithTheWorst) {
  const Folder folder({{"good.zip", zip_of(sum_problem())},
                       {"bad.zip", zip_of(sum_problem({{"data/sample/1.ans", "<8>\n"}}))}});
  const ProcessOptions there{.folder = folder.path()};
  const Finished two =
      run_gavel({"verify", "bad.zip", "good.zip", "--junit", "out/report.xml"}, there);
  EXPECT_EQ(two.exit_code, 1) << two.err;
  EXPECT_THAT(two.out, HasSubstr("good is ready"));
  EXPECT_THAT(two.out, HasSubstr("Not ready, 1 of 2 problems: bad\n"));
  EXPECT_THAT(folder.read("out/report.xml"), HasSubstr("<failure"));
  EXPECT_THAT(folder.read("out/report.xml"), HasSubstr("&lt;8"));

  const Finished three = run_gavel({"verify", "absent", "bad.zip", "good.zip", "--json"}, there);
  EXPECT_EQ(three.exit_code, 2);
  const boost::json::value problems = boost::json::parse(three.out).at("problems");
  EXPECT_EQ(problems.at_pointer("/0/checks/0/status"), "failed");
  EXPECT_EQ(problems.at_pointer("/1/ready"), false);
  EXPECT_EQ(problems.at_pointer("/2/ready"), true);
  EXPECT_EQ(problems.at_pointer("/2/examples/0/result/verdict"), "AC");
}

TEST(VerifyCommand, NamesTheLineOfAFaultInAnUnusablePackage) {
  const Folder folder(sum_problem({{"input.yaml", "vars: {n: 1..9}\ninput: [m]\n"}}));
  const Finished run = run_gavel({"verify", folder.path()});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("input.yaml:2:"));
}

TEST(NewCommand, MakesAProblemThatVerifiesWithoutAWarning) {
  const Folder folder;
  const std::string problem = folder / "best: \"days\"";
  ASSERT_EQ(run_gavel({"new", problem}).exit_code, 0);
  const Finished run = run_gavel({"verify", problem});
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, ::testing::EndsWith(" is ready\n"));
}

TEST(NewCommand, LeavesWhatExistsAlone) {
  const Folder folder(Files{{"problem.yaml", "mine"}});
  EXPECT_EQ(run_gavel({"new", folder.path()}).exit_code, 2);
  EXPECT_EQ(run_gavel({"new", folder / "problem.yaml"}).exit_code, 2);
  EXPECT_EQ(folder.read("problem.yaml"), "mine");
}

TEST(VerifyCommand, WritesItsReportThroughALink) {
  const Folder folder(sum_problem());
  const Folder reports(Files{{"real.xml", ""}});
  fs::create_symlink("real.xml", reports / "link.xml");
  EXPECT_EQ(run_gavel({"verify", folder.path(), "--junit", reports / "link.xml"}).exit_code, 0);
  EXPECT_THAT(reports.read("real.xml"), HasSubstr("<testsuite"));
}

TEST(TimeLimit, IsNotInferredFromASolutionThatCrashes) {
  const Folder folder(sum_problem({{"problem.yaml", sum_problem_yaml("")},
                                   {"tests.yaml", "-"},
                                   {"input.yaml", "-"},
                                   {"data/secret/1.in", "1\n5\n"},
                                   {"data/secret/1.ans", "5\n"},
                                   {"submissions/accepted/first.c", sum_solution("abort();")},
                                   {"submissions/accepted/second.c", "-"},
                                   {"submissions/wrong_answer/lazy.c", sum_solution("sum = 0;")},
                                   {"mine.c", sum_solution()}}));
  const Finished run = run_gavel({"grade", folder.path(), folder / "mine.c"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("first.c gets RTE"));
}

TEST(VerifyCommand, NamesWhatWindowsLeftInAnInputAndWhatNothingUses) {
  const Folder folder({{"problem.yaml", sum_problem_yaml()},
                       {"statement/problem.en.md", "![](map.png)"},
                       {"chekcer.cpp", ""},
                       {"data/secret/1.in",
                        "\xEF\xBB\xBF"
                        "1\r\n0\r\n"},
                       {"data/secret/1.ans", "0\n"},
                       {"submissions/accepted/zero.py", "print(0)\n"}});
  const Finished run = run_gavel({"verify", folder.path()});
  EXPECT_EQ(run.exit_code, 1);
  for (const char* finding : {"a byte-order mark and CR LF line ends", "map.png", "chekcer.cpp"}) {
    EXPECT_THAT(run.out, HasSubstr(finding));
  }
}

}  // namespace
}  // namespace gavel::testing
