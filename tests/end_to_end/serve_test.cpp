#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/served.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

TEST(Serve, JudgesEachAcknowledgedSubmissionOnceThoughItIsKilled) {
  const Folder problem(sum_problem());
  const Folder scratch;
  auto server = std::make_unique<Served>(problem.path(), scratch / "data");
  Visitor coach{server->port};
  Visitor ada{server->port};
  coach.enrol("coach", server->setup_link);
  ada.enrol("ada");
  std::size_t sent = 0;
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < 3; ++i, ++sent) {
      ada.post("/contests/practice/submissions", solution_json(sum_solution(spin_for(0.02))));
    }
    if (round == 1) ada.await_state("/submissions/4");
    server->signal(SIGKILL);
    server->wait();
    server = std::make_unique<Served>(problem.path(), scratch / "data", ada.port);
    EXPECT_EQ(server->setup_link, "");
  }
  for (std::size_t id = 1; id <= sent; ++id) {
    EXPECT_EQ(ada.await_state("/submissions/" + std::to_string(id)).at("verdict"), "AC");
  }
  const Json judgings = Visitor::granted(coach.send("GET /api/contests/practice/judgements"));
  EXPECT_EQ(judgings.as_array().size(), sent);

  server->signal(SIGTERM);
  EXPECT_EQ(server->wait().exit_code, 0);
}

TEST(Serve, IsRestoredFromABackupTakenWhileItRan) {
  const Folder problem(sum_problem());
  const Folder scratch;
  Visitor ada;
  {
    const Served server(problem.path(), scratch / "data");
    ada.port = server.port;
    ada.enrol("ada");
    ada.judged("practice", sum_solution());
    ada.post("/contests/practice/submissions", solution_json(sum_solution("++sum;")));
    const Finished backup =
        run_gavel({"serve", "--data", scratch / "data", "--backup", scratch / "copy"});
    ASSERT_EQ(backup.exit_code, 0) << backup.err;
  }
  fs::remove_all(scratch / "data");
  fs::copy(scratch / "copy", scratch / "data", fs::copy_options::recursive);
  // The backup needs nothing from the folder of problems.
  const Folder empty;
  const Served restored(empty.path(), scratch / "data");
  ada.port = restored.port;
  EXPECT_EQ(ada.get("/submissions/1").at("files").at(0).at("text"), sum_solution().c_str());
  EXPECT_EQ(ada.await_state("/submissions/2").at("verdict"), "WA");
  EXPECT_EQ(ada.judged("practice", sum_solution()).at("verdict"), "AC");
}

TEST(Serve, SaysWhatKeepsItFromStarting) {
  const Folder empty;
  const Folder scratch;
  const Served first(empty.path(), scratch / "data");
  const auto complaint = [&](const fs::path& folder, const char* data, int port) {
    const Finished run =
        run_gavel({"serve", folder, "--data", scratch / data, "--port", std::to_string(port)});
    EXPECT_EQ(run.exit_code, 2);
    return run.err;
  };
  EXPECT_THAT(complaint(empty.path(), "other", first.port), ::testing::HasSubstr("--port"));
  EXPECT_THAT(complaint(empty.path(), "data", 0), ::testing::HasSubstr("another gavel"));
  EXPECT_THAT(complaint(empty / "missing", "other", 0), ::testing::HasSubstr("no such folder"));
}

}  // namespace
}  // namespace gavel::testing
