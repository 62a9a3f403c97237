#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(ItalianTask, ComparesLineByLineAndMindsLetterCase) {
  const Exercise task({{"task.yaml", "nome_breve: a\nnome: A\ntimeout: 5\nn_input: 1\n"},
                       {"input/input0.txt", ""},
                       {"output/output0.txt", "Yes 1\n2\n"}});
  const auto writing = [&](const std::string& text) {
    return marks_of(task, "open('input.txt')\nopen('output.txt', 'w').write('" + text + "')");
  };
  EXPECT_EQ(writing(" Yes\\t 1 \\r\\n2\\n\\n"), "AC: 100");
  EXPECT_EQ(writing("YES 1\\n2"), "WA: 0");
  EXPECT_EQ(writing("Yes 1 2"), "WA: 0");
}

TEST(ItalianTask, TheCheckerGetsTheAnswerBeforeTheOutputAndItsSourceIsPreferred) {
  const Exercise task(doubling_task(
      "total_value: 30\n", {{"cor/correttore.py", kHalfChecker}, {"cor/correttore", "\177ELF"}}));
  const Result result = task.grade({{"a.py", kSquares}});
  EXPECT_EQ(marks_of(result), "AC AC WA: 15");
  EXPECT_EQ(result.tests[0].team_message, "Output is partially correct");
  EXPECT_EQ(result.tests[2].team_message, "too large");
}

TEST(ItalianTask, ACheckerMayBeAScriptAndMayNotGiveMoreThanAll) {
  const Exercise task(doubling_task("", {{"check/checker", "#!/bin/sh\r\necho 2.0\r\n"}}));
  EXPECT_EQ(task.grade({{"a.py", kDoubles}}).verdict, Verdict::JE);
}

TEST(ItalianTask, ScoreTypesTakeCountsOrOverlappingPatterns) {
  const auto marks = [](const std::string& type, const std::string& parameters) {
    return marks_of(Exercise(doubling_task("n_input: 3\nscore_type: " + type +
                                               "\nscore_type_parameters: " + parameters + "\n",
                                           {{"check/checker.py", kHalfChecker}})),
                    "print(4 if input() == '2' else 1)");
  };
  EXPECT_EQ(marks("Sum", "10"), "AC AC AC: 20");
  EXPECT_EQ(marks("GroupMin", "[[40, 2], [60, 1]]"), "AC AC AC: 50");
  EXPECT_EQ(marks("GroupMin", "[[40, '001'], [60, '00']]"), "AC AC AC AC: 70");
  EXPECT_EQ(marks("GroupMul", "[{max_score: 100, testcases: 3}]"), "AC AC AC: 25");
}

TEST(ItalianTask, GenMakesTheTestsAndTheSubtasks) {
  const Files files = {
      {"task.yaml.orig", "title: Twice\ntime_limit: 5\nmemory_limit: 256\n"},
      {"gen/GEN",
       "# N: a comment\r\n# ST: 30\r\n#STNAME: one\r\n#COPY: testo/in.txt\r\n\r\n"
       "#ST: 70\r\n#STNAME: two\r\n#STDEP: one\r\n2 # the even one\r\n"},
      {"testo/in.txt", "1\n"},
      {"gen/generatore.py", "import sys\nprint(*sys.argv[1:])"},
      {"gen/valida.py", "import sys\nassert open(sys.argv[1]).read() == sys.argv[2] + '\\n'"},
      {"sol/soluzione.py", kDoubles},
      {"sol/one.py", "# @check-accepted: one\n# @check-wrong-answer: two\nprint(2)"},
      {"sol/two.py", "# @check-accepted: t*\nprint(4)"}};
  const Exercise task(files);
  EXPECT_EQ(marks_of(task, "print(2)"), "AC AC WA: 30");
  EXPECT_EQ(marks_of(task, "print(4)"), "WA WA AC: 0");
  EXPECT_TRUE(task.problem().tests[0].sample);
  EXPECT_THAT(examples_in_breach(files), ElementsAre("other/two.py"));
}

TEST(ItalianTask, AGraderIsTheProgramsStartAndOtherLanguagesAreRefused) {
  const Exercise task(
      doubling_task("", {{"sol/twice.h", "int twice(int);\n"},
                         {"sol/grader.c",
                          "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n; "
                          "scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }"},
                         {"sol/grader.py", "import twice\nprint(twice.twice(int(input())))"}}));
  EXPECT_EQ(
      marks_of(task.grade({{"a.c", "#ifdef EVAL\nint twice(int n) { return 2 * n; }\n#endif"}})),
      "AC AC AC: 100");
  EXPECT_EQ(marks_of(task.grade({{"grader.py", "def twice(n): return n + n"}})), "AC AC AC: 100");
  EXPECT_THAT(marks_of(task.grade({{"a.cpp", ""}})), HasSubstr("allows only c, python3"));
}

TEST(ItalianTask, WhatIsNotSupportedIsNamed) {
  EXPECT_THAT(refusal_of(doubling_task("output_only_testcases: '1'\n")),
              HasSubstr("BatchAndOutput"));
  EXPECT_THAT(refusal_of(doubling_task("", {{"check/controller.cpp", ""}})),
              HasSubstr("controller"));
  EXPECT_THAT(refusal_of(doubling_task(
                  "n_input: 3\nscore_type: GroupThreshold\nscore_type_parameters: [[9, 3, 1]]\n")),
              HasSubstr("GroupThreshold"));
  EXPECT_THAT(refusal_of({{"task.yaml", "name: a\n"}, {"gen/cases.gen", ""}}),
              HasSubstr("cases.gen"));
  EXPECT_THAT(refusal_of(doubling_task("n_input: 3\n", {{"gen/GEN", "1\n"}})),
              HasSubstr("n_input is 3, and gen/GEN has 1 test"));
}

}  // namespace
}  // namespace gavel::testing
