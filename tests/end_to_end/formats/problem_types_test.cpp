#include "judge/grading/grader.hpp"
#include "tests/end_to_end/formats/judging.hpp"
#include "tests/support/engine.hpp"

// Each type of pass-fail problem in the ICPC formats, through import and every export.

namespace gavel::testing {
namespace {

const Files kRightWrongAndCrashing = {
    {"submissions/accepted/right.c", doubler()},
    {"submissions/wrong_answer/low.c", doubler("if (n >= 10) --n;")},
    {"submissions/run_time_error/crash.c", doubler("if (n >= 10) return 3;")}};
const Outcomes kTheirVerdicts = {{"right.c", "AC"}, {"low.c", "WA"}, {"crash.c", "RTE"}};

std::string current_yaml(const std::string& more = "") {
  return "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 5}\n" + more;
}

Files pass_fail_problem(Files files) {
  files.try_emplace("problem.yaml", current_yaml());
  return with_numbers(merged(std::move(files), kRightWrongAndCrashing),
                      {{"sample/1", 1}, {"secret/big", 50}, {"secret/small", 4}});
}

/// Accepts any output from the answer up to the answer plus its first argument.
const std::string kAtLeastChecker = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  int answer, output;
  if (argc != 5 || fscanf(fopen(argv[2], "r"), "%d", &answer) != 1) return 1;
  if (scanf("%d", &output) != 1) return 43;
  return output >= answer && output <= answer + atoi(argv[4]) ? 42 : 43;
}
)";

const std::string kAskingInteractor = R"(#include <stdio.h>
int main(int argc, char** argv) {
  int n, reply;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
  printf("%d\n", n);
  fflush(stdout);
  return scanf("%d", &reply) == 1 && reply == 2 * n ? 42 : 43;
}
)";

/// Feeds the first pass's output to a second pass, and then wants twice the answer.
std::string two_pass_validator(bool interactive) {
  return std::string("#define INTERACTIVE ") + (interactive ? "1" : "0") + R"(
#include <stdio.h>
#include <unistd.h>
int main(int argc, char** argv) {
  int n, answer, output;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
  if (fscanf(fopen(argv[2], "r"), "%d", &answer) != 1 || chdir(argv[3]) != 0) return 1;
  if (INTERACTIVE) printf("%d\n", n), fflush(stdout);
  if (scanf("%d", &output) != 1) return 43;
  if (access("first-pass-done", F_OK) == 0) return output == 2 * answer ? 42 : 43;
  fopen("first-pass-done", "w");
  fprintf(fopen("nextpass.in", "w"), "%d\n", output);
  return 42;
}
)";
}

Files with_higher_solution(Files files) {
  files["submissions/accepted/high.c"] = doubler("++n;");
  return pass_fail_problem(std::move(files));
}

const Outcomes kWithHigherAccepted = merged(kTheirVerdicts, {{"high.c", "AC"}});

TEST(ProblemTypes, DefaultComparison) { expect_round_trips(pass_fail_problem({}), kTheirVerdicts); }

TEST(ProblemTypes, ToleranceOfOneFolder) {
  Files files = pass_fail_problem(
      {{"data/secret/test_group.yaml", "output_validator_args: [float_absolute_tolerance, 2]\n"}});
  files.erase("submissions/wrong_answer/low.c");
  files["submissions/accepted/low.c"] = doubler("if (n >= 10) --n;");
  files["submissions/wrong_answer/high.c"] = doubler("n += n == 1 ? 1 : 2;");
  expect_round_trips(files, merged({{"low.c", "AC"}, {"high.c", "WA"}}, kTheirVerdicts));
}

TEST(ProblemTypes, LegacyCheckerWithFlags) {
  expect_round_trips(
      with_higher_solution({{"problem.yaml", "validation: custom\nvalidator_flags: 2\n"},
                            {".timelimit", "5\n"},
                            {"output_validators/at_least/check.c", kAtLeastChecker}}),
      kWithHigherAccepted);
}

TEST(ProblemTypes, CheckerWithBuildAndRunScripts) {
  expect_round_trips(
      with_higher_solution(
          {{"output_validator/check.c", kAtLeastChecker},
           {"output_validator/build", "#!/bin/sh\r\ncc -o made check.c\r\n"},
           {"output_validator/run", "#!/bin/sh\nexec \"$(dirname \"$0\")/made\" \"$@\" 2\n"}}),
      kWithHigherAccepted);
}

TEST(ProblemTypes, BuildScriptThatMakesRunItself) {
  expect_round_trips(
      with_higher_solution({{"output_validator/check.c", kAtLeastChecker},
                            {"output_validator/build", "#!/bin/sh\ncc -o run check.c\n"},
                            {"data/test_group.yaml", "output_validator_args: ['2']\n"}}),
      kWithHigherAccepted);
}

TEST(ProblemTypes, ConstantsReachCheckerSettingsAndExamples) {
  expect_round_trips(
      pass_fail_problem({{"problem.yaml", current_yaml("constants: {slack: 2, step: 1}\n")},
                         {"output_validator/check.c", kAtLeastChecker},
                         {"data/test_group.yaml", "output_validator_args: ['{{slack}}']\n"},
                         {"submissions/accepted/high.c", doubler("n += {{step}};")}}),
      kWithHigherAccepted);
}

TEST(ProblemTypes, AllOfSeveralLegacyCheckersMustAccept) {
  expect_round_trips(
      pass_fail_problem({{"problem.yaml", "validation: custom\nvalidator_flags: 0\n"},
                         {".timelimit", "5\n"},
                         {"output_validators/any.c", "int main(void) { return 42; }\n"},
                         {"output_validators/strict.c", kAtLeastChecker}}),
      kTheirVerdicts,
      {.refusals = {{"icpc", "several output validators"},
                    {"domjudge", "several output validators"}}});
}

TEST(ProblemTypes, Interactive) {
  expect_round_trips(pass_fail_problem({{"problem.yaml", current_yaml("type: interactive\n")},
                                        {"data/sample/1.interaction", "<1\n>2\n"},
                                        {"output_validator/ask.c", kAskingInteractor}}),
                     kTheirVerdicts);
}

TEST(ProblemTypes, MultiPass) {
  // It is right on every first pass, and wrong on the second pass of secret/small.
  const Files second_pass = {{"submissions/wrong_answer/late.c", doubler("if (n == 8) n = 0;")}};
  const Outcomes outcomes = merged(kTheirVerdicts, {{"late.c", "WA"}});
  expect_round_trips(
      pass_fail_problem(merged({{"problem.yaml", current_yaml("type: multi-pass\n")},
                                {"output_validator/check.c", two_pass_validator(false)}},
                               second_pass)),
      outcomes, {.refusals = {{"legacy", "a multi-pass problem"}}});
  expect_round_trips(
      pass_fail_problem(merged({{"problem.yaml", current_yaml("type: [interactive, multi-pass]\n")},
                                {"output_validator/check.c", two_pass_validator(true)}},
                               second_pass)),
      outcomes,
      {.refusals = {{"legacy", "a multi-pass problem"},
                    {"domjudge", "both interactive and multi-pass"}}});
}

TEST(ProblemTypes, IncludedDriver) {
  expect_round_trips(
      with_numbers({{"problem.yaml", current_yaml()},
                    {"include/c/driver.c", "int adjust(int);\n" + doubler("n = adjust(n);")},
                    {"submissions/accepted/same.c", "int adjust(int n) { return n; }\n"},
                    {"submissions/wrong_answer/zero.c", "int adjust(int n) { return 0; }\n"}},
                   {{"secret/1", 4}}),
      {{"same.c", "AC"}, {"zero.c", "WA"}},
      {.refusals = {{"domjudge", "files included with submissions"}}});
}

TEST(ProblemTypes, AnIncludedModuleIsNotTheProgramButADriverIs) {
  const Folder module(with_numbers({{"problem.yaml", current_yaml()},
                                    {"include/python3/help.py", "factor = 2\n"},
                                    {"submissions/accepted/own.py", "print(2 * int(input()))\n"}},
                                   {{"secret/1", 4}}));
  EXPECT_EQ(judge_examples(module.path()), (Outcomes{{"own.py", "AC"}}));
  const Folder driver(with_numbers(
      {{"problem.yaml", current_yaml()},
       {"include/python3/grader.py", "from own import twice\nprint(twice(int(input())))\n"},
       {"submissions/accepted/own.py", "def twice(n): return 2 * n\n"}},
      {{"secret/1", 4}}));
  EXPECT_EQ(judge_examples(driver.path()), (Outcomes{{"own.py", "AC"}}));
}

TEST(ProblemTypes, AModuleThatMerelyMentionsTheSolutionsNameIsNoDriver) {
  const std::string right = "from arith import add\nn = int(input())\nprint(add(n, n, 99))\n";
  const Folder folder(with_numbers({{"problem.yaml", current_yaml()},
                                    {"include/python3/arith.py",
                                     "from math import e\n"
                                     "import os  # Solutions import a function from here.\n"
                                     "def add(a, b, mod): return (a + b) % mod\n"},
                                    {"submissions/other/a.py", right},
                                    {"submissions/other/e.py", right}},
                                   {{"secret/1", 4}}));
  EXPECT_EQ(judge_examples(folder.path()), (Outcomes{{"a.py", "AC"}, {"e.py", "AC"}}));
}

TEST(ProblemTypes, ADriverImportsASolutionOfAnyName) {
  const std::string right = "def twice(n): return 2 * n\n";
  Files files = with_numbers(
      {{"problem.yaml", current_yaml()},
       {"include/python3/main.py", "import test_it\ntest_it.run()\n"},
       {"include/python3/test_it.py",
        "from random import *\nfrom work import twice\ndef run(): print(twice(int(input())))\n"},
       {"submissions/other/work.py", right},
       {"submissions/other/main.py", right},
       {"submissions/other/pasted-1.py", right},
       {"submissions/other/low.py", "def twice(n): return n\n"}},
      {{"secret/1", 4}});
  const Outcomes outcomes = {
      {"work.py", "AC"}, {"main.py", "AC"}, {"pasted-1.py", "AC"}, {"low.py", "WA"}};
  EXPECT_EQ(judge_examples(Folder(files).path()), outcomes);
  // With a reference, its name is the one to take.
  files["submissions/accepted/work.py"] = right;
  EXPECT_EQ(judge_examples(Folder(files).path()), outcomes);
}

TEST(ProblemTypes, AFailedTestGivesItsHintAndWithFullFeedbackItsInput) {
  const Folder folder(pass_fail_problem({{"data/secret/big.hint", "Mind large numbers.\n"},
                                         {"data/secret/big.yaml", "full_feedback: true\n"}}));
  const PreparedProblem problem = prepare_problem(shared_engine(), load_problem(folder.path()));
  const Result result = PreparedGrader(shared_engine(), problem)
                            .grade(load_program(folder / "submissions/wrong_answer/low.c"));
  ASSERT_EQ(result.tests.size(), 2);
  EXPECT_TRUE(result.tests[0].sample && !result.tests[1].sample && result.tests[1].full_feedback);
  EXPECT_EQ(result.tests[1].team_message, "Mind large numbers.");
  EXPECT_THAT(result.tests[1].input_excerpt, HasSubstr("50"));
}

TEST(ProblemTypes, AnExampleThatNeedsPypyGetsIt) {
  const Folder folder(
      with_numbers({{"problem.yaml", "limits: {time_limit: 0.5}\n"},
                    {"submissions/accepted/loop.py",
                     "import sys, time\nif sys.implementation.name != 'pypy': time.sleep(60)\n"
                     "print(2 * int(input()))\n"}},
                   {{"secret/1", 4}}));
  EXPECT_THAT(gavel_in(folder, {"verify", "."}).out, HasSubstr("only as pypy3"));
}

TEST(ProblemTypes, ArgumentsAndFilesOfATest) {
  const std::string reader = R"(#include <stdio.h>
int main(int argc, char** argv) {
  int n;
  if (argc != 2 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
  printf("%d\n", n);
}
)";
  expect_round_trips(
      with_numbers({{"problem.yaml", current_yaml()},
                    {"data/secret/1.yaml", "args: [the hint.txt]\n"},
                    {"data/secret/1.files/the hint.txt", "8\n"},
                    {"submissions/accepted/reader.c", reader}},
                   {{"secret/1", 4}}),
      {{"reader.c", "AC"}},
      {.refusals = {{"legacy", "command-line arguments"}, {"domjudge", "command-line arguments"}}});
}

TEST(ProblemTypes, BapctoolsGeneratorsAreRun) {
  const std::string generator = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) { printf("%d\n", atoi(argv[1]) + atoi(argv[2]) % 5); }
)";
  expect_round_trips(merged({{"problem.yaml", current_yaml()},
                             {"generators/near.c", generator},
                             {"generators/generators.yaml",
                              "solution: /submissions/accepted/right.c\n"
                              "data:\n"
                              "  sample: {data: [{'': {in: '1'}}]}\n"
                              "  secret:\n"
                              "    data:\n"
                              "      - big: {generate: 'near.c 50 {seed}', count: 2}\n"}},
                            kRightWrongAndCrashing),
                     kTheirVerdicts);
}

TEST(ProblemTypes, ExampleInAnUnknownLanguageIsSkipped) {
  const Folder folder(pass_fail_problem({{"submissions/accepted/twice.sno", "END\n"}}));
  EXPECT_EQ(judge_examples(folder.path()), merged(kTheirVerdicts, {{"twice.sno", "skipped"}}));
}

}  // namespace
}  // namespace gavel::testing
