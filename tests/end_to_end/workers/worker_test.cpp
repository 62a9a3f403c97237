// `gavel worker`.

#include <csignal>
#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/worker/remote_server.hpp"
#include "judge/worker/wire.hpp"
#include "tests/end_to_end/workers/fleet.hpp"
#include "tests/judge/worker/doubling.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class WorkerCommand : public ::testing::Test {
 protected:
  ApiSite& start_site(Duration lease = std::chrono::seconds(20)) {
    return site.emplace(package, SiteOptions{{0, {.urls = nats.url()}, kFleetToken, lease}});
  }
  SchedulerStatus status() { return site->site().scheduler().status(); }

  Files package = cup_package(std::chrono::minutes(1), 1);
  NatsServer nats;
  std::optional<ApiSite> site;
};

TEST_F(WorkerCommand, ExtendsItsLeaseAndFinishesItsJobOnSigterm) {
  ApiClient team = start_site(std::chrono::seconds(2)).client("t1");
  const SentSubmission sent =
      team.submit("", "A", c_program("#include <unistd.h>\n" + c_printing("2 * n + sleep(4)")));
  EXPECT_EQ(site->send("", {.path = "/health"}).body,
            R"({"status":"not-judging","reason":"no worker is ready"})");

  WorkerProcess worker(site->url(), nats.url());
  ASSERT_TRUE(eventually([&] { return status().running == 1; })) << worker.process().err();
  EXPECT_EQ(site->send("", {.path = "/health"}).body, R"({"status":"ok"})");
  const WorkerProfile profile = status().workers.at(0).profile;
  EXPECT_THAT(profile.languages, ::testing::Contains("c"));
  EXPECT_THAT(profile.protections, HasSubstr("seccomp"));
  EXPECT_GT(profile.calibration, Duration::zero());

  worker.process().signal(SIGTERM);
  EXPECT_EQ(worker.process().wait().exit_code, 0);
  EXPECT_EQ(site->get("t1", "/judgements/1").at("judgement_type_id"), "AC");
  site->site().inspect(
      [](const Records& records) { EXPECT_EQ(records.history->judging(1).tries, 1); });
  EXPECT_TRUE(status().workers.empty());
}

TEST_F(WorkerCommand, DoesNotTrustATimeoutDuringWhichItStoodStill) {
  std::string& yaml = package["problems/twice/problem.yaml"];
  yaml = replaced(yaml, "time_limit: 5", "time_limit: 0.5");
  ApiClient team = start_site().client("t1");
  const SentSubmission sent =
      team.submit("", "A", c_program("#include <unistd.h>\n" + c_printing("2 * n + sleep(60)")));
  WorkerProcess worker(site->url(), nats.url());
  ASSERT_TRUE(eventually([&] { return status().running == 1; })) << worker.process().err();
  // Again and again, since nothing shows when the test itself has begun.
  EXPECT_TRUE(eventually([&] {
    worker.process().signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    worker.process().signal(SIGCONT);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    return ::testing::Value(status().warnings, ::testing::Contains(HasSubstr("stood still")));
  }));
  EXPECT_EQ(team.await_verdict(sent).verdict, "TLE");
  site->site().inspect(
      [](const Records& records) { EXPECT_GT(records.history->judging(1).tries, 1); });
}

TEST_F(WorkerCommand, RunsATrialWhoseFilesAreNotStored) {
  Site& records = start_site().site();
  WorkerProcess worker(site->url(), nats.url());
  Job trial{JobKind::Trial, "", c_program(kRightDoubling), Blob::of_text("21")};
  records.inspect(
      [&](const Records& all) { trial.problem_version = all.problems.at("twice").version; });
  const auto outcome = std::make_shared<std::promise<Outcome>>();
  records.scheduler().run(trial, "t1",
                          [outcome](const Outcome& done) { outcome->set_value(done); });
  EXPECT_EQ(outcome->get_future().get().result.tests.at(0).output.value().read(), "42\n");
}

TEST_F(WorkerCommand, SaysWhyItCannotJoin) {
  start_site();
  const auto refusal = [&](const std::string& nats_url, const std::string& token) {
    const Finished finished = run_gavel({"worker", "--server", site->url(), "--nats", nats_url},
                                        {.environment = {"GAVEL_WORKER_TOKEN=" + token}});
    EXPECT_EQ(finished.exit_code, 2) << finished.err;
    return finished.err;
  };
  const ReservedPort nobody;
  EXPECT_THAT(refusal(nats.url(), ""), HasSubstr("GAVEL_WORKER_TOKEN is not set"));
  EXPECT_THAT(refusal(nats.url(), "short"), HasSubstr("at least 16"));
  EXPECT_THAT(refusal(nats.url(), "another-token-altogether"),
              HasSubstr("refuses this worker's token"));
  EXPECT_THAT(refusal(nobody.address(), kFleetToken), HasSubstr("cannot connect to NATS"));
  EXPECT_THAT(run_gavel({"worker"}).err, HasSubstr("needs --nats and --server"));
  EXPECT_TRUE(status().workers.empty());
}

TEST_F(WorkerCommand, WaitsForAServerThatIsDown) {
  const ReservedPort nobody;
  WorkerProcess worker("http://" + nobody.address(), nats.url());
  EXPECT_TRUE(worker.says("waiting"));
  worker.process().signal(SIGTERM);
  EXPECT_EQ(worker.process().wait().exit_code, 0);
}

TEST_F(WorkerCommand, ItsRoutesNeedTheTokenAndMetricsAnOrganiser) {
  start_site();
  const std::string blob = kBlobPath + hash_of("14\n");
  const std::map<std::string, std::string> bearer = {{"Authorization", "Bearer " + kFleetToken}};
  EXPECT_EQ(site->send("", {.path = blob, .headers = bearer}).body, "14\n");
  EXPECT_EQ(site->send("", {.path = kBlobPath + hash_of("other"), .headers = bearer}).status, 404);
  for (const char* user : {"", "t1", "jury"})
    EXPECT_EQ(site->send(user, {.path = blob}).status, 401);
  for (const char* path : {kHeartbeatPath, kClaimPath, kFinishPath, kGiveBackPath}) {
    EXPECT_EQ(site->send("jury", {"POST", path, {}, "{}"}).status, 401) << path;
    EXPECT_EQ(site->send("", {"POST", path, bearer, "{"}).status, 400) << path;
  }
  EXPECT_EQ(site->send("", {.path = "/metrics"}).status, 401);
  EXPECT_EQ(site->send("t1", {.path = "/metrics"}).status, 403);
  EXPECT_THAT(site->send("jury", {.path = "/metrics"}).body, HasSubstr("\ngavel_workers 0\n"));
}

TEST_F(WorkerCommand, ADamagedFileIsRefusedAndAGoodOneKept) {
  start_site();
  const TempFolder folder;
  Cache cache(folder.path());
  RemoteServer server(site->url(), kFleetToken, cache);
  const fs::path stored = site->site().store().find_blob(hash_of("7\n")).value().path();
  write_file(stored, "8\n");
  EXPECT_THROW(server.fetch(hash_of("7\n")), HostError);
  server.fetch(hash_of("14\n"));
  site.reset();
  EXPECT_EQ(server.fetch(hash_of("14\n")).read(), "14\n");
}

}  // namespace
}  // namespace gavel::testing
