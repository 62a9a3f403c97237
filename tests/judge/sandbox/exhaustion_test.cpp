// What a program can use up.

#include "tests/judge/sandbox/probing.hpp"

namespace gavel::testing {
namespace {

using Exhaustion = Probing;
GAVEL_IN_EVERY_MODE(Exhaustion);
GAVEL_ALSO_FORKED(Exhaustion);

TEST_P(Exhaustion, OfProcessesIsRefused) {
  EXPECT_EQ(graded({"processes", "1"}).verdict, Verdict::AC);
  EXPECT_NE(said_by(request_for({"processes", "2"}, Role::Jury)), "escaped\n");
  EXPECT_TRUE(escapes_unconfined({"processes", "0"}));
}

TEST_P(Exhaustion, OfThreadsIsRefusedOrEndsTheRun) {
  const TestResult result = graded({"threads", "5"});
  if (GetParam().isolation == Isolation::Namespaces) {
    EXPECT_EQ(result.verdict, Verdict::AC);
  } else {
    EXPECT_EQ(result.verdict, Verdict::RTE);
    EXPECT_THAT(result.message, ::testing::HasSubstr("threads"));
  }
  EXPECT_TRUE(escapes_unconfined({"threads", "0"}));
}

TEST_P(Exhaustion, OfFilesIsOle) {
  for (const Words& words : {Words{"files", "file"}, {"disk", "24"}}) {
    EXPECT_EQ(graded(words).verdict, Verdict::OLE) << words[0];
    EXPECT_TRUE(escapes_unconfined(words));
  }
  EXPECT_EQ(graded({"disk", "7"}, "escaped").verdict, Verdict::AC);
}

TEST_P(Exhaustion, OfMemoryIsMle) {
  EXPECT_EQ(graded({"memory", "96"}).verdict, Verdict::MLE);
  EXPECT_TRUE(escapes_unconfined({"memory", "96"}));
  // Python takes some of the 64 MiB itself.
  EXPECT_EQ(graded({"memory", GetParam().forked ? "44" : "60"}, "escaped").verdict, Verdict::AC);
}

TEST_P(Exhaustion, OfMemoryOutsideTheResidentSetIsRefused) {
  for (const char* way : {"shared-memory", "memory-files"}) {
    EXPECT_EQ(graded({way, "96"}).verdict, Verdict::AC) << way;
    EXPECT_EQ(said_by(forking_request_for({way, "96"}, 4)), "contained\n") << way;
    EXPECT_TRUE(escapes_unconfined({way, "96"}));
  }
}

TEST_P(Exhaustion, OfMemoryThatNoLookSeesIsStoppedByTheCgroupAlone) {
  RunRequest request = request_for({"shared-memory", "300"}, Role::Jury);
  // An emulated guest on a busy machine needs more than the usual time to fill the memory.
  request.limits.cpu = request.limits.wall;
  const RunResult run = engine().sandbox.run(request);
  const int cgroup_version = engine().sandbox.protections().cgroup_version;
  RecordProperty("cgroup_version", cgroup_version);
  EXPECT_EQ(run.ending, cgroup_version > 0 ? Ending::MemoryLimit : Ending::Exited);
}

}  // namespace
}  // namespace gavel::testing
