// What is wrong with the machine must never become a contestant's verdict.

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include "judge/base/text.hpp"
#include "tests/end_to_end/faults.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

/// Runs `gavel grade` on a machine that a few lines of Bash have spoilt.
class HostFaults : public ::testing::Test {
 protected:
  HostFaults() {
    folder_.write("problem/1.in", "1 2\n");
    folder_.write("problem/1.out", "3\n");
  }

  /// A C program that runs `body`, and then prints the right answer.
  static std::string right_after(const std::string& body, const std::string& globals = "") {
    return c_program(body + "puts(\"3\");", globals).files[0].content.read();
  }

  /// `setup` ends where the command begins. `outer` starts the shell.
  Finished graded(const std::string& setup, const std::string& text,
                  std::vector<std::string> outer = {}) const {
    folder_.write("main.c", text);
    outer.insert(outer.end(), {"bash", "-ec", setup + " \"$0\" grade problem main.c --time-limit 1",
                               gavel_program()});
    return run_process(outer, {.folder = folder_.path()});
  }

  static void expect_accepted(const Finished& run) {
    EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
  }

  static void expect_host_blamed(const Finished& run, const std::string& cause) {
    EXPECT_EQ(run.exit_code, 3) << run.out << run.err;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }

  Folder folder_;
};

TEST_F(HostFaults, FewDescriptorsAreEnoughOrAreNamed) {
  expect_accepted(graded("ulimit -n 200;", right_after("")));
  expect_host_blamed(graded("ulimit -n 60;", right_after("")), "ulimit -Hn");
}

TEST_F(HostFaults, TooFewProcessesAreNamed) {
  if (::geteuid() != 0) GTEST_SKIP() << "Only root can start Gavel under so low a limit.";
  const std::string threads =
      right_after("for (int i = 0; i < 9; ++i) if (pthread_create(&t, 0, nap, 0)) return 0;",
                  "pthread_t t; void* nap(void* unused) { sleep(20); return 0; }");
  expect_accepted(graded("ulimit -Su 5;", threads));
  expect_host_blamed(graded("ulimit -u 5; GAVEL_SANDBOX=namespaces", threads), "ulimit -Hu");
}

TEST_F(HostFaults, ALowLimitOnMemoryIsNamedOnlyWhereItMayBeTheCause) {
  const std::string deep = right_after(
      "if (!down(1000000)) return 1;",
      "int down(int n) { volatile int a[8] = {1}; return n ? down(n - 1) + a[0] : 0; }");
  expect_host_blamed(graded("ulimit -s 8192;", deep), "ulimit -Hs");
  EXPECT_EQ(graded("ulimit -s 8192;", right_after("*(volatile int*)(long)argc = 1;")).exit_code, 1);
  if (::dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr) {
    GTEST_SKIP() << "a gavel that is built with a sanitizer cannot start under ulimit -v";
  }
  const std::string reserve =
      right_after("if (!(room = malloc(3L << 30))) return 1;", "void* room;");
  expect_host_blamed(graded("ulimit -v 2000000;", reserve), "ulimit -Hv");
  EXPECT_EQ(graded("ulimit -v 2000000;", "no program").exit_code, 1);
}

TEST_F(HostFaults, AFullTemporaryFolderIsNamed) {
  if (!can_mount_a_disk()) GTEST_SKIP() << kNeedsUserNamespaces;
  // The compiler fails on a disk that is nearly full. On a full one, the source cannot be copied.
  for (const std::string taken : {"0", "300k"}) {
    const std::string small_disk =
        "mkdir -p disk; mount -t tmpfs -o size=300k none disk; head -c " + taken +
        " /dev/zero >disk/taken; TMPDIR=$PWD/disk GAVEL_SANDBOX=landlock "
        "GAVEL_CACHE_DIR=$PWD/cache";
    expect_host_blamed(
        graded(small_disk, right_after(""), {"unshare", "--map-root-user", "--mount"}),
        "set TMPDIR");
  }
}

TEST_F(HostFaults, ABanOnProgramsInMemoryIsNamedAndAMereDefaultIsNot) {
  // Each PID namespace has its own value, so the machine's stays as it is.
  const std::vector<std::string> alone = {"unshare", "--pid", "--fork", "--mount-proc"};
  const std::string setting = " >/proc/sys/vm/memfd_noexec;";
  std::vector<std::string> trial = alone;
  trial.insert(trial.end(), {"sh", "-c", "echo 1" + setting});
  if (run_process(trial).exit_code != 0) GTEST_SKIP() << "This needs root and Linux 6.3.";
  expect_accepted(graded("echo 1" + setting, right_after(""), alone));
  expect_host_blamed(graded("echo 2" + setting, right_after(""), alone), "vm.memfd_noexec");
}

TEST_F(HostFaults, WaitingForACoreIsNotChargedToThreadsThatHaveEnded) {
  const std::string threads_in_turn = right_after(
      "for (long until = 10000; until <= 200000; until += 10000) {"
      "  pthread_t t; pthread_create(&t, 0, spin, (void*)until); pthread_join(t, 0); }",
      "void* spin(void* until) { while (clock() < (long)until) {} return 0; }");
  expect_accepted(graded("", threads_in_turn));
  // The loop takes 15 of 16 parts of the core, so the run lasts longer than its wall limit. On a
  // machine that is busy besides, Gavel may give up.
  const Finished run = graded(
      "taskset -pc " + std::to_string(::sched_getcpu()) +
          " $$; timeout 60 sh -c 'while :; do :; done' & trap \"kill $! || :\" EXIT; nice -n 12",
      threads_in_turn);
  if (run.exit_code != 0) expect_host_blamed(run, "too busy");
}

TEST_F(HostFaults, AProgramsOwnWordsBlameNobodyElse) {
  const Finished run = graded(
      "", right_after("fputs(\"Killed: No space left on device, Cannot allocate memory, Resource "
                      "temporarily unavailable, Disk quota exceeded\", stderr); return 1;"));
  EXPECT_EQ(run.exit_code, 1) << run.err;
  EXPECT_THAT(run.out, HasSubstr("RTE"));
}

TEST_F(HostFaults, ABrokenRuntimeIsNamedInAnInteractiveProblem) {
  folder_.write("languages.yaml",
                "version: 1\nlanguages:\n  python3: {environment: [PYTHONHOME=/nowhere]}\n");
  folder_.write("game/problem.yaml",
                "problem_format_version: 2023-07-draft\nname: Game\ntype: interactive\n");
  folder_.write("game/data/secret/1.in", "");
  folder_.write("game/data/secret/1.ans", "");
  folder_.write("game/output_validator/main.c",
                "#include <stdio.h>\nint main() { return getchar() == '3' ? 42 : 43; }\n");
  folder_.write("main.py", "print(3)\n");
  const std::string command =
      "GAVEL_LANGUAGES=languages.yaml \"$0\" grade game main.py --time-limit 5";
  expect_host_blamed(
      run_process({"bash", "-ec", command, gavel_program()}, {.folder = folder_.path()}),
      "Python 3 does not work on this machine");
}

TEST(SignalFromOutside, CostsOnlyASecondTry) {
  // Without a sandbox the program can leave a mark, and so be killed in its first run alone.
  Engine engine({.isolation = Isolation::None}, shared_cache());
  const Folder folder;
  const Program program =
      c_program("if (access(argv[1], F_OK) != 0) fopen(argv[1], \"w\"), raise(SIGTERM);");
  Problem problem = problem_of("", "");
  problem.tests[0].args = {folder / "mark"};
  EXPECT_EQ(summary_of(grade(problem, program, {}, engine)), "AC");
  EXPECT_TRUE(fs::exists(folder / "mark"));
}

}  // namespace
}  // namespace gavel::testing
