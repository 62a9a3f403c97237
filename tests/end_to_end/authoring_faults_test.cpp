// `generate` and `harden --write` when they are killed, or the disk is full.

#include <csignal>

#include <gmock/gmock.h>

#include "tests/end_to_end/faults.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

/// Without the drafts that a kill may leave, which nothing reads.
Files finished_files(const fs::path& folder) {
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.path().filename().string().starts_with(".gavel-"))
      continue;
    files[entry.path().lexically_relative(folder).string()] = read_file(entry.path());
  }
  return files;
}

Files many_tests_problem() {
  return sum_problem({{"tests.yaml", "tests: {t: {random: {n: max}, count: 90}}\n"}});
}

Files generated_undisturbed() {
  const Folder problem(many_tests_problem());
  EXPECT_EQ(run_gavel({"generate", problem.path()}).exit_code, 0);
  return finished_files(problem.path());
}

TEST(AuthoringFaults, AnInterruptedGenerateLeavesWholeFilesAndCanBeRepeated) {
  const Files whole = generated_undisturbed();
  for (const int signal : {SIGKILL, SIGINT}) {
    for (const char* sign : {"data/.generated", "data/secret", "data/secret/t-40.in"}) {
      SCOPED_TRACE(sign);
      const Folder problem(many_tests_problem());
      interrupt_at(problem / sign, signal, {"generate", problem.path()});
      Files left = finished_files(problem.path());
      left.erase("data/.generated");
      EXPECT_THAT(left, ::testing::IsSubsetOf(whole));
      EXPECT_EQ(
          run_gavel({"grade", problem.path(), problem / "submissions/accepted/second.c"}).exit_code,
          0);
      const Finished again = run_gavel({"generate", problem.path()});
      EXPECT_EQ(again.exit_code, 0) << again.err;
      EXPECT_TRUE(finished_files(problem.path()) == whole);
    }
  }
}

TEST(AuthoringFaults, GenerateNamesAFullDiskAndCanBeRepeated) {
  if (!can_mount_a_disk()) GTEST_SKIP() << kNeedsUserNamespaces;
  const Folder work;
  fs::copy(Folder(many_tests_problem()).path(), work / "new", fs::copy_options::recursive);
  expect_a_full_disk_named(work.path(), R"(
    cp -r new disk/sum
    head -c 1800000 /dev/zero > disk/ballast
    "$1" generate disk/sum || echo "exit code $?"
    rm disk/ballast
    "$1" generate disk/sum
    cp -r disk/sum sum
  )");
  EXPECT_TRUE(finished_files(work / "sum") == generated_undisturbed());
}

TEST(AuthoringFaults, AKilledHardenLeavesTheProblemUsable) {
  const Files files =
      sum_problem({{"tests.yaml", "tests: {}\n"}, {"submissions/accepted/second.c", "-"}});
  const Folder problem(files);
  interrupt_at(problem / "hardened", SIGKILL,
               {"harden", problem.path(), "--write", "--budget", "10"});
  EXPECT_THAT(finished_files(problem.path()), ::testing::IsSupersetOf(files));
  const Finished graded =
      run_gavel({"grade", problem.path(), problem / "submissions/accepted/first.c"});
  EXPECT_EQ(graded.exit_code, 0) << graded.out << graded.err;
}

}  // namespace
}  // namespace gavel::testing
