#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

/// Passes the input through each copy in turn, and wants it doubled by each.
const std::string kRelayManager = R"(import sys
paths = sys.argv[1:]
number = start = int(input())
assert start == int(open("input.txt").read())
for source, sink in zip(paths[::2], paths[1::2]):
    with open(sink, "w") as pipe: print(number, file=pipe)
    number = int(open(source).readline() or 0)
print(int(number == start * 2 ** (len(paths) // 2)))
print("got", number, file=sys.stderr)
)";

Files relay_task(const std::string& settings, const std::string& manager = kRelayManager,
                 const std::string& seconds = "5") {
  return {{"problem.yaml", "limits: {time_limit: " + seconds + "}\n"},
          {"gavel.yaml", "communication:\n  manager: manager.py\n" + settings},
          {"manager.py", manager},
          {"data/secret/1.in", "3\n"},
          {"data/secret/1.ans", ""}};
}

TEST(Communication, CopiesKnowTheirIndexAndShareNoFiles) {
  const Exercise task(relay_task("  copies: 3\n"));
  EXPECT_EQ(verdicts_of(task.grade({{"a.py", R"(import os, sys
number = int(input())
assert number == 3 * 2 ** int(sys.argv[1]) and os.listdir() == []
open("note", "w").close()
print(2 * number))"}})),
            "AC");
  const Result wrong = task.grade({{"a.py", kSquares}});
  EXPECT_EQ(summary_of(wrong), "WA got 6561");
  EXPECT_EQ(wrong.tests[0].team_message, "got 6561");
}

TEST(Communication, ACopySeesTheEndOfItsInputWhenTheManagerClosesThePipe) {
  const Exercise task(relay_task(""));
  EXPECT_EQ(
      verdicts_of(task.grade(
          {{"a.py", "import sys\nassert len(sys.argv) == 1\nprint(2 * int(sys.stdin.read()))"}})),
      "AC");
}

TEST(Communication, AFailingCopyDecidesWhateverTheManagerSays) {
  const Exercise task(relay_task("  copies: 2\n"));
  EXPECT_THAT(summary_of(task.grade({{"a.py", kDoubles + "\nimport sys\nexit(int(sys.argv[1]))"}})),
              HasSubstr("RTE copy 1: exit code 1"));
  EXPECT_EQ(verdicts_of(task.grade({{"a.py", "pass"}})), "WA");
}

TEST(Communication, TheTimesOfTheCopiesAddUp) {
  const Exercise task(relay_task("  copies: 3\n", kRelayManager, "0.5"));
  const Result result =
      task.grade({{"a.py", "import time\nwhile time.process_time() < 0.22: pass\n" + kDoubles}});
  EXPECT_EQ(verdicts_of(result), "TLE");
}

TEST(Communication, ADeadlockIsTheSubmissionsFault) {
  const Exercise task(relay_task("", kRelayManager, "0.3"));
  const Result result = task.grade({{"a.py", "import time\ntime.sleep(60)"}});
  EXPECT_EQ(verdicts_of(result), "TLE");
}

TEST(Communication, NamedPipesWorkInTodaysOrderAndInThatOf2018) {
  const std::string solution =
      "import sys\nprint('noise')\nn = int(open(sys.argv[IN]).read())\n"
      "print(2 * n, file=open(sys.argv[3 - IN], 'w'), flush=True)";
  const std::string settings = "  copies: 2\n  named_pipes: true\n";
  const Exercise today(relay_task(settings));
  EXPECT_EQ(verdicts_of(today.grade({{"a.py", replaced(solution, "IN", "1")}})), "AC");
  const Exercise old(relay_task(settings, replaced(kRelayManager, "source, sink", "sink, source")));
  EXPECT_EQ(verdicts_of(old.grade({{"a.py", replaced(solution, "IN", "2")}})), "AC");
}

TEST(Communication, AManagerMayWriteMuchToACopyThatHasEnded) {
  const std::string manager =
      "import sys\nopen(sys.argv[1]).read()\nopen(sys.argv[2], 'w').write('x' * 5000000)\nprint(0)";
  for (const char* settings : {"", "  named_pipes: true\n"}) {
    EXPECT_EQ(verdicts_of(Exercise(relay_task(settings, manager)).grade({{"a.py", "pass"}})), "WA");
  }
}

TEST(Communication, AFaultOfTheManagerIsAJudgeError) {
  EXPECT_THAT(summary_of(Exercise(relay_task("", "exit(3)")).grade({{"a.py", kDoubles}})),
              HasSubstr("JE manager.py failed: exit code 3"));
  EXPECT_THAT(summary_of(Exercise(relay_task("", "print('OK')")).grade({{"a.py", "pass"}})),
              HasSubstr("JE manager.py printed no score"));
  EXPECT_THAT(refusal_of(relay_task("  copies: 17\n")), HasSubstr("at most 16"));
}

}  // namespace
}  // namespace gavel::testing
