#pragma once

#include <gmock/gmock.h>

#include "tests/support/eventually.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

// Ways to get in Gavel's way.
namespace gavel::testing {

/// Runs gavel, signals it as soon as `sign` exists, and returns its exit code.
inline int interrupt_at(const fs::path& sign, int signal, std::vector<std::string> args) {
  args.insert(args.begin(), gavel_program());
  Process run(args);
  EXPECT_TRUE(eventually([&] { return fs::exists(sign); }, std::chrono::minutes(2),
                         std::chrono::microseconds(50)))
      << run.err();
  run.signal(signal);
  return run.wait().exit_code;
}

inline constexpr const char* kNeedsUserNamespaces =
    "a small disk of the test's own needs user namespaces";

inline bool can_mount_a_disk() {
  return run_process({"unshare", "--map-root-user", "--mount", "true"}).exit_code == 0;
}

/// Runs a shell script in `folder`, with gavel as $1 and 2 MiB of disk at disk/. The script fills
/// the disk, and prints "exit code N" for the command that then fails.
inline void expect_a_full_disk_named(const fs::path& folder, const std::string& script) {
  const Finished run = run_process(
      {"unshare", "--map-root-user", "--mount", "sh", "-ec",
       "mkdir disk; mount -t tmpfs -o size=2m none disk\n" + script, "sh", gavel_program()},
      {.folder = folder});
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
  EXPECT_THAT(run.out, ::testing::HasSubstr("exit code 3"));
  EXPECT_THAT(run.err, ::testing::HasSubstr("No space left on device"));
}

}  // namespace gavel::testing
