#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Verdicts : public InEveryMode {
 protected:
  Result graded(const Program& program) const { return grade(problem_, program, {}, engine()); }
  std::string summary(const std::string& body, const std::string& globals = "") const {
    return summary_of(graded(c_program(body, globals)));
  }

  Problem problem_ = problem_of("", "ok\n");
};
GAVEL_IN_EVERY_MODE(Verdicts);

TEST_P(Verdicts, TooMuchMemoryIsMleHoweverItIsTaken) {
  problem_.limits.memory = 32 * kMiB;
  const std::string touch = "for (long i = 0; i < 100 << 20; i += 4096) a[i] = 1; puts(\"ok\");";
  EXPECT_THAT(summary(touch, "volatile char a[100 << 20];"), StartsWith("MLE"));
  EXPECT_THAT(summary(touch, "volatile char a[3L << 30]; volatile char b[3L << 30];"),
              StartsWith("MLE"));
  EXPECT_THAT(summary(touch, "volatile char a[1L << 42];"), StartsWith("MLE"));
  EXPECT_THAT(summary("volatile char* a = malloc(100 << 20);" + touch), StartsWith("MLE"));
  EXPECT_THAT(summary("volatile char* a = malloc(1L << 42);" + touch),
              AllOf(StartsWith("MLE"), HasSubstr("asked for")));
  EXPECT_THAT(summary("for (int i = 0; i < 3000000; ++i) *(volatile char*)malloc(24) = 1;"),
              StartsWith("MLE"));
  EXPECT_THAT(summary("return down(5000000);",
                      "int down(int n) { volatile int a[8]; a[0] = n; "
                      "return n == 0 ? 0 : down(n - 1) + a[0]; }"),
              StartsWith("MLE"));
}

TEST_P(Verdicts, MemoryThatIsNeverTouchedDoesNotCount) {
  problem_.limits.memory = 32 * kMiB;
  EXPECT_EQ(summary("a[5] = 1; puts(\"ok\");", "volatile char a[500 << 20];"), "AC");
}

TEST_P(Verdicts, ACrashIsRteAndNamesItsCause) {
  EXPECT_THAT(summary("assert(argc == 7);"), StartsWith("RTE killed by SIGABRT"));
  EXPECT_THAT(summary("puts(\"ok\"); return 3;"), StartsWith("RTE exit code 3"));
  EXPECT_THAT(summary("*(volatile int*)(long)argc = 1;"), StartsWith("RTE killed by SIGSEGV"));
  EXPECT_THAT(summary("raise(SIGKILL);"), StartsWith("RTE killed by SIGKILL"));
}

TEST_P(Verdicts, TheFileCacheIsNotTheProgramsMemory) {
  const std::string text(100 * kMiB, 'x');
  problem_ = problem_of(text, text);
  problem_.limits.memory = 16 * kMiB;
  problem_.limits.output = 128 * kMiB;
  const Result result = graded(
      c_program("char b[65536]; for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n);"));
  EXPECT_EQ(summary_of(result), "AC");
  EXPECT_LT(result.tests.at(0).memory, 8 * kMiB);
}

TEST_P(Verdicts, ASecondProcessIsRefused) {
  EXPECT_EQ(summary("if (fork() < 0) puts(\"ok\");"), "AC");
}

TEST_P(Verdicts, TheStackMayGrowToTheMemoryLimit) {
  EXPECT_EQ(summary("if (down(1000000)) puts(\"ok\");",
                    "int down(int n) { volatile int a[24]; a[0] = 1; "
                    "return n == 0 ? 0 : down(n - 1) + a[0]; }"),
            "AC");
}

TEST_P(Verdicts, SleepingAndSpinningAreTleWithBothClocks) {
  problem_.limits.time = from_seconds(0.3);
  EXPECT_THAT(summary("sleep(30);"), AllOf(StartsWith("TLE over the wall-clock limit"),
                                           HasSubstr("CPU time"), HasSubstr("on the clock")));
  const Result spinning = graded(c_program(kSpin));
  EXPECT_THAT(summary_of(spinning),
              AllOf(StartsWith("TLE over the time limit of 300 ms"), HasSubstr("on the clock")));
  EXPECT_LT(spinning.tests.at(0).cpu, from_seconds(3));
}

TEST_P(Verdicts, CpuTimeSumsOverThreads) {
  problem_.limits.time = from_seconds(0.3);
  EXPECT_THAT(summary("pthread_t t[8];"
                      "for (int i = 0; i < 8; ++i) pthread_create(t + i, 0, work, 0);"
                      "for (int i = 0; i < 8; ++i) pthread_join(t[i], 0);"
                      "puts(\"ok\");",
                      "void* work(void* unused) { struct timespec t;"
                      "do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 1e8);"
                      "return 0; }"),
              StartsWith("TLE over the time limit"));
}

TEST_P(Verdicts, PrintingForEverIsOle) {
  problem_.limits.output = kMiB;
  EXPECT_THAT(summary("for (int i = 0; i < 20000000; ++i) puts(\"ok\");"), StartsWith("OLE"));
  EXPECT_THAT(summary("signal(SIGXFSZ, SIG_IGN);"
                      "while (clock() < 30 * CLOCKS_PER_SEC && ftell(stdout) < 1e8) puts(\"ok\");"),
              StartsWith("OLE"));
}

TEST_P(Verdicts, StderrCountsOnlyAgainstTheOutputLimit) {
  problem_.limits.output = kMiB;
  const std::string noise = "static char b[2 << 20]; puts(\"ok\"); fflush(stdout); write(2, b, ";
  EXPECT_EQ(summary(noise + "1000000);"), "AC");
  EXPECT_THAT(summary(noise + "sizeof b);"), StartsWith("OLE"));
}

TEST_P(Verdicts, TheStreamsCanBeOpenedByName) {
  problem_ = problem_of("ok\n", "ok\n");
  EXPECT_EQ(summary("char word[9]; fscanf(fopen(\"/dev/stdin\", \"r\"), \"%8s\", word);"
                    "fputs(word, fopen(\"/dev/stdout\", \"w\"));"),
            "AC");
}

TEST_P(Verdicts, TheStreamsCanBeReopenedAndTheInputMapped) {
  problem_ = problem_of("ok\n", "ok\n");
  EXPECT_EQ(summary("freopen(NULL, \"rb\", stdin); freopen(0, \"wb\", stdout);"
                    "for (int c; (c = getchar()) != EOF;) putchar(c);"),
            "AC");
  EXPECT_EQ(
      summary("write(1, mmap(0, 3, PROT_READ, MAP_SHARED, 0, 0), 3);", "#include <sys/mman.h>"),
      "AC");
}

TEST_P(Verdicts, ATemporaryFileCanBeMade) {
  EXPECT_EQ(summary("char word[9]; FILE* file = tmpfile(); fputs(\"ok\", file); rewind(file);"
                    "puts(fgets(word, sizeof word, file));"),
            "AC");
}

TEST_P(Verdicts, TheStackLimitCanBeRaisedButTheMemoryLimitStillBinds) {
  problem_.limits.memory = 32 * kMiB;
  const std::string raise =
      "if (setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY})) return 1;";
  const std::string globals =
      "#include <sys/resource.h>\n"
      "int down(int n) { volatile int a[8]; a[0] = 1; return n == 0 ? 0 : down(n - 1) + a[0]; }";
  EXPECT_EQ(summary(raise + "if (down(100000)) puts(\"ok\");", globals), "AC");
  EXPECT_THAT(summary(raise + "if (down(5000000)) puts(\"ok\");", globals), StartsWith("MLE"));
}

TEST(Borderline, ARunJustOverTheLimitIsRepeatedAndMarked) {
  Problem problem = problem_of("", "");
  problem.limits.time = from_seconds(1);
  const Result result = grade(problem, c_program("while (clock() < 1.01 * CLOCKS_PER_SEC) {}"));
  EXPECT_EQ(result.verdict, Verdict::TLE);
  EXPECT_TRUE(result.tests.at(0).borderline);
}

TEST(Scheduler, NeverRunsMoreAtOnceThanThereAreCores) {
  EXPECT_EQ(Sandbox({.jobs = core_count() + 5}).jobs(), core_count());

  Engine engine({.jobs = 1}, shared_cache());
  const Executable stamp =
      engine.toolchain
          .compile(c_program("stamp(); usleep(20000); stamp();",
                             "void stamp() { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);"
                             "printf(\"%ld \", t.tv_sec * 1000000000 + t.tv_nsec); }"),
                   Role::Contestant)
          .executable.value();
  std::vector<std::vector<std::int64_t>> spans(6);
  parallel_for(spans.size(), 6, [&](std::size_t i) {
    const RunResult run = engine.sandbox.run(engine.toolchain.request(stamp, {}));
    for (const std::string& word : split_words(run.output.read())) {
      spans[i].push_back(std::stoll(word));
    }
  });
  std::ranges::sort(spans);
  for (std::size_t i = 1; i < spans.size(); ++i) EXPECT_LT(spans[i - 1].at(1), spans[i].at(0));
}

class TestOrder : public ::testing::Test {
 protected:
  TestOrder() {
    problem_.tests = {test_of("sample/1", "0", "0"), test_of("secret/a/slow", "1", "0"),
                      test_of("secret/b/crash", "2", "0"), test_of("secret/b/fine", "0", "0")};
  }

  std::string verdicts(const GradeOptions& options) const {
    const Result result = grade(problem_, program_, options);
    std::string text(code_of(result.verdict.value()));
    for (const TestResult& test : result.tests) text += ' ' + std::string(code_of(test.verdict));
    return text;
  }

  Problem problem_ = problem_of("", "");
  const Program program_ = c_program(
      "int n = getchar() - '0'; if (n == 1) usleep(300000); if (n == 2) abort();"
      "printf(\"%d\", n);");
};

TEST_F(TestOrder, DecidesTheVerdictWhicheverEndsFirst) {
  EXPECT_EQ(verdicts({}), "WA AC WA");
  EXPECT_EQ(verdicts({.parallel = false}), "WA AC WA");
  EXPECT_EQ(verdicts({.all_tests = true}), "WA AC WA RTE AC");
}

TEST_F(TestOrder, MayBeNarrowedToTestsOrFolders) {
  EXPECT_EQ(verdicts({.only = {"secret/b/fine"}}), "AC AC");
  EXPECT_EQ(verdicts({.all_tests = true, .only = {"secret/b"}}), "RTE RTE AC");
  EXPECT_THROW(verdicts({.only = {"secret/c"}}), UserError);
}

}  // namespace
}  // namespace gavel::testing
