#include "judge/diagnosis/diagnose.hpp"

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "judge/diagnosis/dialogue.hpp"
#include "judge/sandbox/dialogue_recorder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// Judges the program on the problem's one test, expects the verdict, and diagnoses the failure.
Counterexample diagnosed(const Problem& problem, const Program& program, Verdict verdict) {
  const Grader grader(shared_engine(), problem);
  const Executable executable = grader.compile(program, Role::Contestant).executable.value();
  const gavel::Test& test = problem.tests[0];
  const TestResult result = grader.run_test(executable, test, {.keep_output = true});
  EXPECT_EQ(result.verdict, verdict) << result.message;
  Counterexample example{result.verdict, test.input->read(), test.answer->read(),
                         result.output->read(), result.message};
  diagnose({grader, program, executable, *problem.limits.time}, test, example);
  EXPECT_EQ(example.verdict, result.verdict);
  return example;
}

/// Its input chooses how it fails. The right answer is always "1 2".
const Program kFailsByChoice = source("a.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  int k = 0;
  if (scanf("%d", &k) != 1) return 1;
  int* block = malloc(sizeof(int) * k);
  if (k == 2) puts("3 4");
  if (k == 3) printf("%d\n", block[k - 1]);
  if (k == 4) return 3;
  if (k == 5) puts("12");
  if (k == 6) while (clock() < 30 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 9999999; ++i) {}
  return 0;
}
)");

std::string diagnosis_on(const std::string& input, Verdict verdict, double seconds = 10) {
  Problem problem = problem_of(input, "1 2\n");
  problem.limits.time = from_seconds(seconds);
  return diagnosed(problem, kFailsByChoice, verdict).diagnosis;
}

TEST(Diagnosis, OfAWrongAnswerFromOverflowQuotesTheLineAndItsCaller) {
  const Program program = source("a.c", R"(#include <stdio.h>
static int twice(int x) {
  return x * 2;
}
int main(void) { int k; if (scanf("%d", &k) == 1) printf("%d\n", twice(k)); }
)");
  EXPECT_EQ(diagnosed(problem_of("2000000000\n", "4000000000\n"), program, Verdict::WA).diagnosis,
            "a.c:3: signed overflow: 2000000000 * 2 does not fit in int\n"
            "    return x * 2;\n"
            "  called from a.c:5");
}

TEST(Diagnosis, OfAPlainWrongAnswerBlamesNoLine) {
  EXPECT_THAT(diagnosis_on("2\n", Verdict::WA),
              StartsWith("The program runs to its end, but its answer is wrong."));
}

TEST(Diagnosis, FindsThatTheOutputDependsOnUninitialisedMemory) {
  EXPECT_THAT(diagnosis_on("3\n", Verdict::WA),
              StartsWith("The output depends on uninitialised memory"));
}

TEST(Diagnosis, NamesAnExitCodeAMissingAnswerAndSpacing) {
  EXPECT_THAT(diagnosis_on("4\n", Verdict::RTE), StartsWith("The program ends with exit code 3."));
  EXPECT_THAT(diagnosis_on("1\n", Verdict::WA), HasSubstr("without printing an answer"));
  EXPECT_THAT(diagnosis_on("5\n", Verdict::WA), HasSubstr("only in its spaces or line ends"));
}

TEST(Diagnosis, OfAHangSaysWhereTheProgramWas) {
  EXPECT_THAT(diagnosis_on("6\n", Verdict::TLE, 0.1),
              AllOf(HasSubstr("a loop that never ends"), HasSubstr("a.c:12: it was running")));
}

TEST(Diagnosis, AddsTheCompilersWarning) {
  const Program program = source("a.c", R"(#include <stdio.h>
int main(void) {
  int k = getchar();
  if (k = 0) puts("1 2"); else puts("0");
}
)");
  EXPECT_THAT(diagnosed(problem_of("", "1 2\n"), program, Verdict::WA).diagnosis,
              HasSubstr("a.c:4: warning: suggest parentheses around assignment"));
}

/// The interactor answers each number with the next. 0 ends the game well; -1 is wrong.
Problem counting_game() {
  Problem problem = problem_of("", "");
  problem.interactor = {c_program(R"(
      for (int n; scanf("%d", &n) == 1 && n >= 0; fflush(stdout)) {
        if (n == 0) return 42;
        printf("%d\n", n + 1);
      }
      return 43;)")};
  return problem;
}

Program player(const std::string& moves) {
  return source("a.py",
                "def ask(n, end='\\n'):\n  print(n, end=end, flush=True)\n"
                "  return int(input())\n" +
                    moves + '\n');
}

TEST(Dialogue, OfACrashIsReplayedToFindTheLine) {
  const Counterexample example =
      diagnosed(counting_game(), player("ask(1)\n[0][ask(4)]"), Verdict::RTE);
  EXPECT_EQ(example.dialogue, ">1\n<2\n>4\n<5\n");
  EXPECT_THAT(example.diagnosis, StartsWith("a.py:5: IndexError"));
}

TEST(Dialogue, OfARejectionBlamesNoReadPastItsEnd) {
  const Counterexample example =
      diagnosed(counting_game(), player("ask(1, ' ')\nask(-1)"), Verdict::WA);
  EXPECT_EQ(example.dialogue, ">1 \n<2\n>-1\n");
  EXPECT_THAT(example.diagnosis, AllOf(HasSubstr("interactor rejects"), Not(HasSubstr("EOF"))));
}

TEST(Dialogue, KeepsTheStartAndTheEndOfAFlood) {
  // Both parties write more than their pipes hold, and the player reads nothing.
  Problem problem = problem_of("", "");
  problem.interactor = {source("flood.py", R"(import os, sys
lines = sys.stdin.readlines()
os.set_blocking(1, False)
os.write(1, b"x" * 3000000)
sys.exit(42 if len(lines) == 400000 else 43)
)")};
  const Grader grader(shared_engine(), problem);
  const Program program = source("a.py", "print('\\n'.join(map(str, range(400000))))\n");
  const std::string dialogue =
      record_dialogue(grader, grader.compile(program, Role::Contestant).executable.value(),
                      problem.tests[0], Verdict::AC);
  EXPECT_LE(dialogue.size(), DialogueRecorder::kLimit);
  EXPECT_THAT(dialogue, AllOf(StartsWith(">0\n>1\n"), HasSubstr("\n...\n>"),
                              HasSubstr(">399999\n<xxx"), EndsWith("x\n...\n")));
  EXPECT_FALSE(sides_of(dialogue));
}

}  // namespace
}  // namespace gavel::testing
