// What one run can do to the judge, to its neighbours and to the next run.

#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/base/hash.hpp"
#include "judge/sandbox/cgroup.hpp"
#include "tests/judge/sandbox/probing.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/processes.hpp"

namespace gavel::testing {
namespace {

class Leftovers : public Probing {
 protected:
  /// Leaves out a fork server, which has its programs' arguments, but also capabilities.
  std::vector<pid_t> programs() const {
    std::vector<pid_t> found = processes_marked(marker_);
    std::erase_if(found, [](pid_t pid) {
      std::ifstream file("/proc/" + std::to_string(pid) + "/status");
      std::string status;
      std::getline(file, status, '\0');
      return status.find("CapAmb:\t0000000000000000") == std::string::npos;
    });
    return found;
  }
  bool running() const { return !programs().empty(); }

  const std::string marker_ = "gavel-test-" + random_hex(8);
};
GAVEL_IN_EVERY_MODE(Leftovers);
GAVEL_ALSO_FORKED(Leftovers);

TEST_P(Leftovers, NoSignalReachesTheJudge) {
  expect_only_unconfined({"nudge", std::to_string(::getpid())});
}

TEST_P(Leftovers, NoSignalOrLookReachesANeighbour) {
  Sandbox next_door(options());
  const RunRequest request = request_for({"stay", "50", marker_});
  RunResult neighbour;
  {
    const std::jthread thread([&](const auto& stop) { neighbour = next_door.run(request, stop); });
    ASSERT_TRUE(eventually([&] { return running(); }));
    const std::string pid = std::to_string(programs().at(0));
    expect_only_unconfined({"nudge", pid});
    expect_only_unconfined({"read", "/proc/" + pid + "/cmdline"});
  }
  EXPECT_EQ(neighbour.ending, Ending::Cancelled);
  EXPECT_FALSE(running());
}

TEST_P(Leftovers, NoFileStaysForTheNextRun) {
  for (const std::string& path : {marker_, "/tmp/" + marker_, "/dev/shm/" + marker_}) {
    said_by(request_for({"write", path}));
    EXPECT_EQ(said_by(request_for({"take-file", path})), "contained\n") << path;
    EXPECT_FALSE(escapes_unconfined({"take-file", path})) << path;

    EXPECT_TRUE(escapes_unconfined({"write", path}));
    EXPECT_TRUE(escapes_unconfined({"take-file", path}));
  }
}

TEST_P(Leftovers, NoSharedMemoryStaysForTheNextRun) {
  const std::string key = std::to_string(1 + fresh_seed() % 1'000'000'000);
  expect_only_unconfined({"leave-segment", key});
  expect_only_unconfined({"take-segment", key});
}

TEST_P(Leftovers, NoProcessOutlivesItsRun) {
  EXPECT_EQ(said_by(request_for({"leave-process", "50", marker_})), "contained\n");
  EXPECT_EQ(said_by(request_for({"leave-process", "50", marker_}, Role::Jury)), "escaped\n");
  EXPECT_FALSE(running());
  EXPECT_EQ(said_by(forking_request_for({"leave-process", "50", marker_}, 1)), "escaped\n");
  EXPECT_FALSE(running());

  EXPECT_TRUE(escapes_unconfined({"leave-process", "50", marker_}));
  EXPECT_TRUE(running());
  for (const pid_t pid : programs()) ::kill(pid, SIGKILL);
}

TEST_P(Leftovers, NoProcessOutlivesTheJudge) {
  const Folder problem({{"problem.yaml",
                         "problem_format_version: 2025-09\nname: Wait\n"
                         "limits: {time_limit: 50, code: 8192}\n"},
                        {"data/secret/1.in", ""},
                        {"data/secret/1.ans", ""},
                        {"data/secret/1.yaml", "args: [stay, '90', " + marker_ + "]\n"}});
  const bool landlock = GetParam().isolation == Isolation::Landlock;
  const Folder in_python;
  if (GetParam().forked) {
    for (const NamedBlob& file : probe_in_python().files) file.content.save(in_python / file.name);
  }
  const fs::path submission = GetParam().forked ? in_python.path() : bare_probe();
  for (const int signal : {SIGINT, SIGKILL}) {
    const Folder temporary;
    Process judge({gavel_program(), "grade", problem.path(), submission},
                  {{landlock ? "GAVEL_SANDBOX=landlock" : "GAVEL_SANDBOX=namespaces",
                    GetParam().cgroups ? "GAVEL_CGROUPS=on" : "GAVEL_CGROUPS=off",
                    "TMPDIR=" + temporary.path().native()}});
    ASSERT_TRUE(eventually([&] { return running(); })) << judge.out() << judge.err();
    judge.signal(signal);
    judge.wait();
    EXPECT_TRUE(
        eventually([&] { return processes_marked(marker_).empty(); }, std::chrono::seconds(30)));
    EXPECT_TRUE(eventually([&] { return fs::is_empty(temporary.path()); }));
  }
}

TEST(LeftoverCgroups, DoNotComeOfAProcessThatIsSlowToEnd) {
  if (cgroup_support().version == 0) GTEST_SKIP() << cgroup_support().why_not;
  auto cgroup = std::make_unique<SlotCgroup>();
  const std::string name = cgroup->name();
  const std::array<UniqueFd, 3> handles = cgroup->handles();
  Process slow({"sleep", "1"});
  write_all(handles.front().get(), std::to_string(slow.pid()));
  cgroup.reset();
  EXPECT_NE(::faccessat(handles.back().get(), name.c_str(), F_OK, 0), 0);
  slow.wait();
}

TEST(LeftoverCgroups, AreToldFromLiveOnesByAGavelInAnotherPidNamespace) {
  if (cgroup_support().version != 1 || ::geteuid() != 0) {
    GTEST_SKIP() << "This needs root, and cgroup v1, where two Gavels can share a cgroup.";
  }
  const SlotCgroup live;
  const UniqueFd parent = std::move(live.handles().back());
  // No process has so high an id.
  const std::string dead = "gavel-5000000-" + random_hex(8);
  ASSERT_EQ(::mkdirat(parent.get(), dead.c_str(), 0755), 0);

  const Folder problem({{"problem.yaml", "name: Nothing\nlimits: {time_limit: 5}\n"},
                        {"data/secret/1.in", ""},
                        {"data/secret/1.ans", ""},
                        {"nothing.py", "pass\n"}});
  const Finished other = run_process({"unshare", "--pid", "--fork", "--mount-proc", gavel_program(),
                                      "grade", problem.path(), problem / "nothing.py"});
  EXPECT_EQ(other.exit_code, 0) << other.out << other.err;
  EXPECT_NE(::unlinkat(parent.get(), dead.c_str(), AT_REMOVEDIR), 0);
  EXPECT_EQ(::faccessat(parent.get(), live.name().c_str(), F_OK, 0), 0);
}

}  // namespace
}  // namespace gavel::testing
