#include "judge/statement/statement.hpp"
#include "tests/end_to_end/formats/foreign_judging.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

/// A package whose tests have these names, and the inputs 1, 2, 3 and so on.
Files hydro_package(const std::string& config, const std::vector<std::string>& names,
                    Files more = {}) {
  more.try_emplace("problem.yaml", "title: Twice\npid: P1\n");
  more["testdata/config.yaml"] = "time: 10s\n" + config;
  for (std::size_t i = 0; i < names.size(); ++i) {
    more.try_emplace("testdata/" + names[i] + ".in", fmt::format("{}\n", i + 1));
    more.try_emplace("testdata/" + names[i] + ".out", fmt::format("{}\n", 2 * i + 2));
  }
  return more;
}

/// Expects the outcomes, by the code for `outcome_of`, of the problem itself, of its import, and of
/// that import's export for Hydro.
void expect_hydro_outcomes(const Files& files, const Outcomes& outcomes,
                           const std::vector<std::string>& places = {"p", "native", "h.zip"}) {
  const Folder work;
  for (const auto& [name, content] : files) work.write("p/" + name, content);
  EXPECT_EQ(gavel_in(work, {"import", "p", "--out", "native"}).exit_code, 0);
  const std::string exported = std::ranges::count(places, "native") > 0 ? "native" : "p";
  const Finished finished =
      gavel_in(work, {"export", exported, "--format", "hydro", "--out", "h.zip"});
  for (const std::string& place : places) {
    ASSERT_TRUE(fs::exists(work / place)) << finished.err;
    for (const auto& [code, outcome] : outcomes) {
      EXPECT_EQ(outcome_of(work / place, code), outcome) << code << " in " << place;
    }
  }
}

TEST(Hydro, SharesAHundredPointsInWholeNumbers) {
  expect_hydro_outcomes(hydro_package("", {"a1", "a2", "a10"}),
                        {{wrong_on("1"), "WA 67"}, {wrong_on("3"), "WA 66"}});
}

TEST(Hydro, MindsCaseAndSpacingButNotLineEnds) {
  const Folder folder(hydro_package("", {"1"}, {{"testdata/1.out", "Yes 2\r\n"}}));
  EXPECT_EQ(outcome_of(folder.path(), "print('Yes 2 \\n')"), "AC 100");
  for (const char* output : {"yes 2", "Yes  2", "Yes\\n2"}) {
    EXPECT_EQ(outcome_of(folder.path(), fmt::format("print('{}')", output)), "WA 0") << output;
  }
  folder.write("testdata/config.yaml", "time: 10s\nchecker_type: strict\n");
  EXPECT_EQ(outcome_of(folder.path(), "print('Yes 2', end='')"), "AC 100");
  EXPECT_EQ(outcome_of(folder.path(), "print('Yes 2 ')"), "WA 0");
}

TEST(Hydro, FindsSubtasksInTheFilesNames) {
  const Folder folder(
      hydro_package("subtasks: [{id: 2, score: 70}]\n", {"x1-1", "x2_1", "x2_2", "big"}));
  EXPECT_EQ(outcome_of(folder.path(), wrong_on("3, 4")), "WA 30");
  EXPECT_THAT(load_problem(folder.path()).skipped.at(0).message, HasSubstr("has no number"));
}

TEST(Hydro, ScoresSubtasksThatDependOnOthers) {
  expect_hydro_outcomes(hydro_package(R"(subtasks:
  - {id: 1, score: 20, if: [3], cases: [{input: 1.in, output: 1.out}]}
  - {id: 2, type: sum, cases: [{input: 2.in, output: 2.out, score: 5}, {input: 3.in, output: 3.out}]}
  - {id: 3, cases: [{input: 4.in, output: 4.out}, {input: 1.in, output: 1.out}]}
)",
                                      {"1", "2", "3", "4"}),
                        {{wrong_on("2"), "WA 95"}, {wrong_on("4"), "WA 40"}});
}

TEST(Hydro, TakesTheBestCaseOfAMaxSubtask) {
  const Files files = hydro_package(
      "subtasks: [{type: max, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: "
      "2.out}]}]",
      {"1", "2"});
  expect_hydro_outcomes(files, {{wrong_on("1"), "WA 100"}, {wrong_on("1, 2"), "WA 0"}},
                        {"p", "h.zip"});
  const Folder folder(files);
  const Folder native;
  ASSERT_EQ(gavel_in(folder, {"import", ".", "--out", native.path()}).exit_code, 0);
  EXPECT_EQ(outcome_of(native.path(), wrong_on("1")), "WA 100");
}

TEST(Hydro, CallsEachKindOfCheckerInItsOwnWay) {
  // Each accepts the answer plus 1, and those that can give half the points for the answer plus 2.
  const std::string start = "import sys\na = sys.argv\ndef n(f): return int(open(f).read())\n";
  for (const auto& [type, code, partial] : std::vector<std::array<std::string, 3>>{
           {"hustoj", "sys.exit(n(a[3]) != n(a[2]) + 1)", "WA 0"},
           {"qduoj", "sys.exit(n(a[2]) != 2 * n(a[1]) + 1)", "WA 0"},
           {"lemon", "open(a[5], 'w').write(str(int(a[4]) / (n(a[2]) - n(a[3]))))", "AC 12"},
           {"syzoj", "print(100 / (n('user_out') - n('answer')))", "AC 12"},
           {"kattis", "sys.exit(42 if int(input()) == n(a[2]) + 1 else 43)", "WA 0"}}) {
    SCOPED_TRACE(type);
    expect_hydro_outcomes(
        hydro_package("checker_type: " + type + "\nchecker: c.py\nsubtasks: [{id: 1, score: 25}]\n",
                      {"1"}, {{"testdata/c.py", start + code + "\n"}}),
        {{"print(2 * n + 1)", "AC 25"}, {"print(2 * n + 2)", partial}}, {"p", "h.zip"});
  }
}

TEST(Hydro, SuppliesTestlibToAChecker) {
  const Folder folder(hydro_package("checker_type: testlib\nchecker: {file: c.cc}\n", {"1"},
                                    {{"testdata/c.cc", R"(#include "testlib.h"
int main(int argc, char** argv) {
  registerTestlibCmd(argc, argv);
  ouf.readToken("[a-c]{2,3}|no");
  const int gap = ouf.readInt(0, 9, "x") - ans.readInt();
  if (gap == 1) quitp(0.335, "near");
  if (gap == 0) quitf(_ok, "%d", gap);
})"}}));
  for (const auto& [output, outcome] : Outcomes{{"abc 2", "AC 100"},
                                                {"no 3", "AC 33"},
                                                {"abca 2", "WA 0"},
                                                {"no 02", "WA 0"},
                                                {"no 2 2", "WA 0"},
                                                {"no 5", "JE"}}) {
    EXPECT_EQ(outcome_of(folder.path(), "print('" + output + "')"), outcome) << output;
  }
  folder.write("testdata/config.yaml", "time: 10s\nchecker_type: testlib\nchecker: rcmp4\n");
  EXPECT_EQ(outcome_of(folder.path(), "print(2.00001)"), "AC 100");
}

TEST(Hydro, ReadsLimitsFilesAndStatements) {
  const Folder folder(
      {{"problem.yaml", "title: 两倍\ntag: [easy]\n"},
       {"problem_zh.md",
        "求 $2n$<sup>*</sup>\n\n```input1\n1\n```\n\n```output1\n2\n```\n"
        "<pre><code class=\"language-input2\">7</code></pre>\n"
        "<pre><code class=\"language-output2\">14</code></pre>\n\n![](file://a.png)"},
       {"problem_zh_TW.md", "@[pdf](file://tw.pdf)\n"},
       {"additional_file/a.png", "png"},
       {"additional_file/tw.pdf", "%PDF"},
       {"additional_file/tool.py", ""},
       {"std/right.cc", ""},
       {"testdata/config.yaml", "time: 1500\nmemory: 1G\nfilename: two\nlangs: [cc.cc14o2, rb]\n"},
       {"testdata/input1.txt", "1\r\n"},
       {"testdata/output1.txt", "2"}});
  const Problem problem = load_problem(folder.path());
  EXPECT_EQ(problem.limits.time, from_seconds(1.5));
  EXPECT_EQ(problem.limits.memory, kGiB);
  EXPECT_EQ(problem.input_file + problem.output_file, "two.intwo.out");
  EXPECT_THAT(problem.languages, ::testing::ElementsAre("cpp"));
  EXPECT_EQ(problem.reference.value().name, "accepted/right.cc");
  EXPECT_EQ(problem.titles.at("zh"), "两倍");
  EXPECT_TRUE(problem.tests.at(0).sample);
  EXPECT_EQ(problem.shown_samples.at(0).shown_answer->read(), "14\n");
  EXPECT_THAT(statement_html(problem.statements.at(0), "/"),
              ::testing::AllOf(HasSubstr(R"(<span class="math">2n</span><sup>*</sup>)"),
                               HasSubstr("next-sample"), HasSubstr(R"(<img src="/a.png")")));
  EXPECT_EQ(problem.statements.at(1).language + problem.statements[1].content.read(), "zh-TW%PDF");
  ASSERT_EQ(problem.attachments.size(), 1);
  EXPECT_EQ(problem.attachments[0].name, "tool.py");
}

TEST(Hydro, RefusesWhatWouldChangeAVerdict) {
  const std::string one = "{input: 1.in, output: 1.out";
  for (const auto& [config, words] :
       Outcomes{{"cases: [" + one + "}, " + one + ", time: 2s}]", "different time limits"},
                {"cases: [{input: 2.in}]", "no '2.in'"},
                {"memory: lots", "memory cannot be 'lots'"},
                {"checker_type: testlib\nchecker: uncmp", "lacks testlib's checker"},
                {"subtasks: [{if: [2], cases: [" + one + "}]}, {if: [1], cases: [" + one + "}]}]",
                 "depends on itself"}}) {
    EXPECT_THAT(refusal_of(Folder(hydro_package(config, {"1"})).path()), HasSubstr(words));
  }
}

TEST(Hydro, CommandsTakeAZipOfManyAndSkipAQuiz) {
  Files all = {{"9/problem.yaml", "title: Empty\npid: P9\n"}};
  for (const auto& [folder, config] :
       Outcomes{{"a/", ""}, {"b/", ""}, {"quiz/", "type: objective"}}) {
    for (const auto& [name, content] : hydro_package(config, {"1"})) all[folder + name] = content;
  }
  const Folder work({{"set.zip", zip_of(all)}, {"class/ann/a.py", "print(2)\n"}});
  const Finished import = gavel_in(work, {"import", "set.zip"});
  EXPECT_EQ(import.exit_code, 0);
  EXPECT_THAT(import.out, HasSubstr("Imported 2 of 4 problems"));
  EXPECT_THAT(import.err, HasSubstr("set.zip/quiz: warning: skipped: this problem is a quiz"));
  EXPECT_THAT(import.err, HasSubstr("set.zip/9: warning: skipped: this problem has no tests"));
  EXPECT_EQ(outcome_of(work / "set/b", "print(2)"), "AC 100");
  EXPECT_EQ(outcome_of(work / "set.zip/b", "print(2)"), "AC 100");
  EXPECT_THAT(refusal_of(work / "set.zip"), HasSubstr("this holds 4 problems"));
  EXPECT_THAT(gavel_in(work, {"print", "set.zip", "--out", "a.html"}).out, HasSubstr("2 problems"));
  EXPECT_THAT(gavel_in(work, {"verify", "set.zip", "--json"}).err, HasSubstr("is a quiz"));
  const Finished batch = gavel_in(work, {"batch", "set.zip", "class", "--out", "marks"});
  EXPECT_EQ(batch.exit_code, 0) << batch.err;
  EXPECT_THAT(batch.err, HasSubstr("is a quiz"));
}

const std::string kNativeSettings = "problem_format_version: 2025-09\nlimits: {time_limit: 10}\n";

TEST(HydroExport, KeepsAPassFailProblemsComparisonAndStatement) {
  expect_hydro_outcomes(
      with_numbers({{"problem.yaml", kNativeSettings},
                    {"data/test_group.yaml", "output_validator_args: [float_tolerance, '0.1']\n"}},
                   {{"sample/1", 1}, {"secret/1", 2}}),
      {{"print(2.01 * n)", "AC"}, {wrong_on("1"), "WA"}}, {"h.zip"});
  const Folder folder(with_numbers({{"problem.yaml", kNativeSettings},
                                    {"statement/problem.en.md", "See ![](a.png)\n"},
                                    {"statement/a.png", "png"}},
                                   {{"sample/1", 1}, {"secret/1", 2}}));
  ASSERT_EQ(gavel_in(folder, {"export", ".", "--format", "hydro", "--out", "h.zip"}).exit_code, 0);
  Files files;
  for (const NamedBlob& file : read_archive(folder / "h.zip"))
    files[file.name] = file.content.read();
  EXPECT_EQ(files["h/problem_en.md"],
            "See ![](file://a.png)\n\n\n```input1\n1\n```\n\n```output1\n2\n```\n");
  EXPECT_EQ(files["h/additional_file/a.png"], "png");
}

TEST(HydroExport, KeepsPointsThatDoNotComeToAHundredAndAnInteractor) {
  expect_hydro_outcomes(
      with_numbers({{"problem.yaml", kNativeSettings + "type: [scoring, interactive]\n"},
                    {"output_validator/ask.cpp", R"(#include <cstdio>
int main(int, char** argv) {
  int n, answer, said;
  fscanf(fopen(argv[1], "r"), "%d", &n), fscanf(fopen(argv[2], "r"), "%d", &answer);
  printf("%d\n", n), fflush(stdout);
  return scanf("%d", &said) == 1 && said == answer ? 42 : 43;
})"},
                    {"data/secret/test_group.yaml", "max_score: 10\n"}},
                   {{"sample/1", 1}, {"secret/1", 2}, {"secret/2", 3}, {"secret/3", 4}}),
      {{wrong_on(""), "AC 10"}, {wrong_on("1, 2"), "WA 6.66667"}}, {"p", "h.zip"});
}

}  // namespace
}  // namespace gavel::testing
