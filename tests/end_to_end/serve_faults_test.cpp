// A site on a machine that fails.

#include <gmock/gmock.h>

#include "judge/base/hash.hpp"
#include "tests/end_to_end/faults.hpp"
#include "tests/support/served.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

std::string health_of(Visitor& visitor) { return visitor.send("GET /health").body; }

TEST(ServeFaults, ADamagedTestIsAJudgeErrorUntilTheFolderRestoresIt) {
  const Folder problem(sum_problem());
  const Folder scratch;
  auto server = std::make_unique<Served>(problem.path(), scratch / "data");
  Visitor coach{server->port};
  coach.enrol("coach", server->setup_link);
  EXPECT_EQ(coach.judged("practice", sum_solution()).at("verdict"), "AC");

  const std::string hash = hash_of(problem.read("data/sample/1.in"));
  const std::string name = "blobs/" + hash.substr(0, 2) + "/" + hash;
  scratch.write("data/" + name, "3\n1 2 5\n");
  EXPECT_EQ(coach.judged("practice", sum_solution()).at("verdict"), "JE");
  coach.await("/judging", [&](const Json& reply) {
    return serialize(reply.at("warnings")).find(name + " is damaged") != std::string::npos;
  });
  const Finished backup =
      run_gavel({"serve", "--data", scratch / "data", "--backup", scratch / "b"});
  EXPECT_EQ(backup.exit_code, 3);
  EXPECT_THAT(backup.err, ::testing::HasSubstr(name));
  EXPECT_FALSE(fs::exists(scratch / "b" / name));

  server.reset();
  server = std::make_unique<Served>(problem.path(), scratch / "data", coach.port);
  EXPECT_EQ(coach.judged("practice", sum_solution()).at("verdict"), "AC");
}

TEST(ServeFaults, JudgingWaitsWhileTheDiskIsFull) {
  if (!can_mount_a_disk()) GTEST_SKIP() << kNeedsUserNamespaces;
  const Folder problem(sum_problem());
  const Folder scratch;
  const Served server({"unshare", "--map-root-user", "--mount", "sh", "-ec",
                       R"(mount -t tmpfs -o size=4m none "$0"; exec "$@")", scratch.path(),
                       gavel_program(), "serve", problem.path(), "--data", scratch / "data",
                       "--port", "0"});
  const std::string filler =
      "/proc/" + std::to_string(server.pid()) + "/root" + (scratch / "filler").string();
  Visitor ada{server.port};
  ada.enrol("ada");
  for (int i = 0; i < 4; ++i) {
    ada.post("/contests/practice/submissions",
             solution_json("#include <unistd.h>\n" + sum_solution("usleep(20000);")));
  }
  EXPECT_NE(run_process({"dd", "if=/dev/zero", "of=" + filler, "bs=4k", "count=2048"}).exit_code,
            0);

  EXPECT_THAT(health_of(ada), ::testing::HasSubstr("the data disk is full"));
  EXPECT_EQ(ada.try_post("/contests/practice/submissions", solution_json("more")).status, 503);
  Visitor again{server.port};
  again.post("/login", {{"username", "ada"}, {"password", kPassword}});
  EXPECT_EQ(again.get("/submissions/1").at("id"), "1");

  fs::remove(filler);
  for (const char* id : {"1", "2", "3", "4"}) {
    EXPECT_EQ(ada.await_state(std::string("/submissions/") + id).at("verdict"), "AC");
  }
  EXPECT_EQ(health_of(ada), R"({"status":"ok"})");
}

TEST(ServeFaults, AnswersWhileAToolchainHangs) {
  // The stand-in waits until the test removes it.
  const Folder tools(
      Files{{"rustc", "#!/bin/sh\nfor i in $(seq 3000); do [ -e \"$0\" ] && sleep 0.1; done\n"}});
  fs::permissions(tools / "rustc", fs::perms::owner_all);
  const Folder empty;
  const Folder scratch;
  const Served server(empty.path(), scratch / "data", 0,
                      {.environment = {"PATH=" + tools.path().string() + ":/usr/bin:/bin"}});
  Visitor anyone{server.port};
  EXPECT_THAT(health_of(anyone), ::testing::HasSubstr("no worker is ready"));
  fs::remove(tools / "rustc");
  EXPECT_TRUE(eventually([&] { return health_of(anyone) == R"({"status":"ok"})"; }));
}

}  // namespace
}  // namespace gavel::testing
