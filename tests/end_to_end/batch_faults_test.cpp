#include <csignal>

#include "tests/end_to_end/batch_fixture.hpp"
#include "tests/end_to_end/faults.hpp"

namespace gavel::testing {
namespace {

class BatchFaults : public BatchFixture {
 protected:
  BatchFaults() {
    for (int i = 0; i < 8; ++i) {
      const std::string name = "s" + std::to_string(i);
      folder.write("class/" + name + ".c", unseen(c_printing(i % 2 == 0 ? "a + b" : "3")));
      expected[name] = i % 2 == 0 ? "100" : "25";
    }
  }

  static std::vector<std::string> command() {
    return {gavel_program(), "batch", "sum", "class", "--out", "out", "--jobs", "1"};
  }

  /// Ends a run just after it has graded its first student.
  void interrupt(int signal) const {
    EXPECT_EQ(
        interrupt_at(folder / "out/.gavel/work/draft/feedback/s0.html", signal,
                     {"batch", folder / "sum", folder / "class", "--out", folder / "out", "-j1"}),
        128 + signal);
  }

  Grades expected;
};

TEST_F(BatchFaults, AKilledRunResumes) {
  interrupt(SIGKILL);
  EXPECT_FALSE(fs::exists(folder / "out/grades.csv"));
  const Finished run = batch({"sum", "class"});
  EXPECT_THAT(run.out, ::testing::ContainsRegex(" [1-7] graded before"));
  EXPECT_EQ(grades({"mark"}), expected);
  EXPECT_FALSE(fs::exists(folder / "out/.gavel/work"));
}

TEST_F(BatchFaults, AnInterruptedRunLeavesTheLastReportWhole) {
  folder.write("earlier/s0.c", c_printing("0"));
  ASSERT_EQ(batch({"sum", "earlier"}).exit_code, 0);
  const std::string page = folder.read("out/feedback/s0.html");
  interrupt(SIGINT);
  EXPECT_EQ(grades({"mark"}), (Grades{{"s0", "0"}}));
  EXPECT_EQ(folder.read("out/feedback/s0.html"), page);
}

TEST_F(BatchFaults, TwoRunsAtOnceTakeTurns) {
  Process first(command(), {.folder = folder.path()});
  Process second(command(), {.folder = folder.path()});
  for (const Finished& run : {first.wait(), second.wait()}) {
    EXPECT_EQ(run.exit_code, 0);
    EXPECT_EQ(run.err, "");
  }
  EXPECT_EQ(grades({"mark"}), expected);
}

TEST_F(BatchFaults, TwoReportsShareOneCache) {
  std::vector<std::string> elsewhere = command();
  elsewhere.insert(elsewhere.end(), {"--out", "other"});
  Process other(elsewhere, {.folder = folder.path()});
  EXPECT_EQ(batch({"sum", "class"}).exit_code, 0);
  EXPECT_EQ(other.wait().exit_code, 0);
  EXPECT_EQ(grades({"mark"}), expected);
  EXPECT_EQ(folder.read("other/grades.csv"), folder.read("out/grades.csv"));
}

TEST_F(BatchFaults, AFullDiskIsNamedAndCostsNothing) {
  if (!can_mount_a_disk()) GTEST_SKIP() << kNeedsUserNamespaces;
  expect_a_full_disk_named(folder.path(), R"(
    "$1" batch sum class --out disk/out
    cp -r disk/out before
    head -c 3000000 /dev/zero > disk/ballast 2> /dev/null || truncate -s -20K disk/ballast
    "$1" batch sum class --out disk/out || echo "exit code $?"
    diff -r before disk/out
    rm disk/ballast
    "$1" batch sum class --out disk/out
    cp -r disk/out out
  )");
  EXPECT_EQ(grades({"mark"}), expected);
}

TEST_F(BatchFaults, AZeroWithAKnownCauseGetsANote) {
  write_below(
      "few",
      {{"ann.c", "#include <stdio.h>\nvoid main() { printf(\"%d\", 12); }"},
       {"ben.py", "gr\xf6sse = 1\n"},
       {"cy.java", "class Main { int gr\xf6sse; public static void main(String[] args) {} }\n"}});
  ASSERT_EQ(batch({"sum", "few"}).exit_code, 0);
  EXPECT_THAT(grades({"note"}).at("ann"), ::testing::HasSubstr("main is declared void"));
  EXPECT_THAT(grades({"note"}).at("ben"), ::testing::HasSubstr("not saved as UTF-8"));
  if (run_process({"sh", "-c", "command -v javac"}).exit_code != 0) return;
  EXPECT_THAT(grades({"note"}).at("cy"), ::testing::HasSubstr("not saved as UTF-8"));
}

TEST_F(BatchFaults, ABrokenCompilerGivesNoMarks) {
  write_below("few", {{"ann.c", c_printing("a + b")}});
  const std::string languages = folder.write(
      "languages.yaml", "languages:\n  c: {compile: '{tool} -nostdlib -o {out}/main {sources}'}\n");
  const Finished run = run_gavel({"batch", "sum", "few", "--out", "out"},
                                 {{"GAVEL_LANGUAGES=" + languages}, folder.path()});
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(grades({"note"}).at("ann"), ::testing::HasSubstr("C does not work"));
}

TEST_F(BatchFaults, ADamagedCacheChangesNoMark) {
  const ProcessOptions options{.environment = {"GAVEL_CACHE_DIR=" + (folder / "cache").string()},
                               .folder = folder.path()};
  ASSERT_EQ(run_process(command(), options).exit_code, 0);
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder / "cache")) {
    if (!file.is_regular_file()) continue;
    fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
    fs::resize_file(file, file.file_size() / 2);
  }
  const Finished run = run_process(command(), options);
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(grades({"mark"}), expected);
}

}  // namespace
}  // namespace gavel::testing
