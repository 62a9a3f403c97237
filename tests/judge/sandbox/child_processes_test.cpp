// Submissions that may start processes. Every program here ends by itself within a minute.

#include "tests/judge/sandbox/probing.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

class ChildProcesses : public InEveryMode {
 protected:
  /// Runs a C program that may have four children, and that should print nothing.
  static TestResult run(const std::string& body, double seconds = 10) {
    Problem problem = problem_of("", "");
    problem.limits = {.time = from_seconds(seconds), .memory = 64 * kMiB};
    problem.coursework.child_processes = 4;
    const Program program = c_program(body, R"(#include <sys/wait.h>
      static void work(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
      static void fill(size_t mebibytes) {
        volatile char* bytes = malloc(mebibytes << 20);
        for (size_t at = 0; at < mebibytes << 20; at += 4096) bytes[at] = 1;
      }
      static void wait_for_all(void) { while (wait(NULL) > 0) {} })");
    const Result result = grade(problem, program, {}, engine());
    EXPECT_EQ(result.compile_log, "");
    return result.tests.at(0);
  }
};
GAVEL_IN_EVERY_MODE(ChildProcesses);

TEST_P(ChildProcesses, AreLimitedAtATimeAndNotInAll) {
  const auto children = [](int count) {
    return run("for (int i = 0; i < " + std::to_string(count) +
               "; ++i) if (fork() == 0) { usleep(300000); _exit(0); }\n wait_for_all();");
  };
  EXPECT_EQ(children(4).verdict, Verdict::AC);
  const TestResult five = children(5);
  EXPECT_EQ(five.verdict, Verdict::RTE);
  EXPECT_EQ(five.message, "over the limit of 4 child processes at a time");
  EXPECT_EQ(run("for (int i = 0; i < 30; ++i) assert(system(\"true\") == 0);").verdict,
            Verdict::AC);
}

TEST_P(ChildProcesses, ShareTheTimeLimit) {
  const std::string three = "for (int i = 0; i < 3; ++i) if (fork() == 0) { work(0.1); _exit(0); }";
  EXPECT_EQ(run(three + "wait_for_all();", 0.2).verdict, Verdict::TLE);
  EXPECT_GE(run(three + "wait_for_all();").cpu, from_seconds(0.3));
}

TEST_P(ChildProcesses, GetNoFreeTimeFromAParentThatIgnoresThem) {
  for (const std::string each : {"0.05", "0.001"}) {
    const TestResult result =
        run("signal(SIGCHLD, SIG_IGN);\n"
            "for (double spent = 0; spent < 20; spent += " +
                each +
                ") {\n"
                "  if (fork() == 0) { work(" +
                each +
                "); _exit(0); }\n"
                "  wait_for_all(); }",
            0.2);
    EXPECT_EQ(result.verdict, Verdict::TLE) << each << ": " << result.message;
  }
}

TEST_P(ChildProcesses, ShareTheMemoryLimitButCountSharedPagesOnce) {
  const std::string stay = "usleep(200000); _exit(0); } wait_for_all();";
  EXPECT_EQ(
      run("for (int i = 0; i < 3; ++i) if (fork() == 0) { fill(30); sleep(5);" + stay).verdict,
      Verdict::MLE);
  EXPECT_EQ(run("fill(40); for (int i = 0; i < 3; ++i) if (fork() == 0) {" + stay).verdict,
            Verdict::AC);
  // Such a child has the very memory of its parent.
  EXPECT_EQ(run("fill(40); if (vfork() == 0) {" + stay).verdict, Verdict::AC);
}

}  // namespace
}  // namespace gavel::testing
