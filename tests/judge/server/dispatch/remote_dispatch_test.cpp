// The test plays the workers, by hand, over a real NATS server.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/queue/queue.hpp"
#include "judge/server/dispatch/scheduler.hpp"
#include "tests/judge/server/dispatch/memory_judgings.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class RemoteDispatch : public ::testing::Test {
 protected:
  void start(Duration lease = std::chrono::hours(1)) {
    scheduler.emplace(judgings, testing::shared_engine(),
                      SchedulerOptions{0, {.urls = nats.url()}, "the token", lease, 2});
    scheduler->start();
    taker = queue->subscribe(server().report({ann}).topic);
    server().report({bob});
  }
  Coordinator& server() { return *scheduler; }
  /// Takes deliveries until Ann is granted one, while she stays in touch.
  std::string claim_next() {
    const std::jthread hearts([&](const std::stop_token& stop) {
      testing::eventually([&] {
        server().report({ann});
        return stop.stop_requested();
      });
    });
    while (true) {
      std::string job = taker({});
      if (server().claim(ann.id, job).answer == Claim::Answer::Granted) return job;
    }
  }
  static Outcome outcome(Verdict verdict) { return {.result = {.verdict = verdict}}; }

  const WorkerProfile ann{"1", "ann", 1, {"c"}, "", Duration(100)};
  const WorkerProfile bob{"2", "bob", 1, {"c"}, "", Duration(110)};
  testing::NatsServer nats;
  testing::MemoryJudgings judgings;
  const std::int64_t id = judgings.add(testing::c_program("first"));
  std::optional<Scheduler> scheduler;
  std::unique_ptr<Queue> queue = connect_nats_queue({.urls = nats.url()});
  JobIds taker;
};

TEST_F(RemoteDispatch, OnlyTheFirstResultCounts) {
  start();
  const std::string job = claim_next();
  server().finish(bob.id, job, outcome(Verdict::JE));
  server().give_back(bob.id, job, "not his to give");
  EXPECT_EQ(scheduler->status().running, 1);
  server().finish(ann.id, job, outcome(Verdict::AC));
  server().finish(ann.id, job, outcome(Verdict::WA));
  server().finish(bob.id, job, outcome(Verdict::WA));
  EXPECT_EQ(judgings.row(id).result.value().verdict, Verdict::AC);
  EXPECT_EQ(judgings.row(id).worker, "ann");
  EXPECT_EQ(server().claim(bob.id, job).answer, Claim::Answer::Gone);
  EXPECT_THAT(server().report({ann, false, {{job}}}).abandon, ElementsAre(job));
}

TEST_F(RemoteDispatch, AResultForAnOutdatedJudgingChangesNothing) {
  start();
  const std::string job = claim_next();
  judgings.drop(id);
  server().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_FALSE(judgings.row(id).result);
  EXPECT_EQ(scheduler->status().running, 0);
}

TEST_F(RemoteDispatch, AResultOutlivesTheServerButNotARestoredBackup) {
  start();
  const std::string job = claim_next();
  scheduler.reset();

  testing::MemoryJudgings restored;
  ASSERT_EQ(restored.add(testing::c_program("another")), id);
  Scheduler other(restored, testing::shared_engine(), {0, {.urls = nats.url()}, "the token"});
  EXPECT_THROW(other.finish(ann.id, job, outcome(Verdict::AC)), Unavailable);
  other.start();
  other.finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_FALSE(restored.row(id).result);

  start();
  server().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_EQ(judgings.row(id).result.value().verdict, Verdict::AC);
}

TEST_F(RemoteDispatch, TheLossOfTheStreamLosesNoJob) {
  start(std::chrono::milliseconds(500));
  nats.kill();
  nats.lose_data();
  EXPECT_TRUE(testing::eventually([&] {
    server().report({ann});
    return scheduler->why_not_judging() == "NATS is out of reach";
  }));
  EXPECT_THAT(scheduler->status().warnings, Contains(HasSubstr("Remote workers get no jobs")));
  nats.start();
  server().finish(ann.id, claim_next(), outcome(Verdict::AC));
  EXPECT_EQ(judgings.row(id).result.value().verdict, Verdict::AC);
}

TEST_F(RemoteDispatch, WarnsOfWorkersThatListenElsewhere) {
  start(std::chrono::milliseconds(500));
  const auto warns = [&] {
    server().report({ann});
    return ::testing::Value(scheduler->status().warnings, Contains(HasSubstr("take no jobs")));
  };
  EXPECT_TRUE(testing::eventually(warns));
  server().finish(ann.id, claim_next(), outcome(Verdict::AC));
  EXPECT_FALSE(warns());
}

TEST_F(RemoteDispatch, AJobThatKeepsKillingWorkersEndsAsAJudgeError) {
  start(std::chrono::milliseconds(500));
  server().give_back(ann.id, claim_next(), "out of disk");
  claim_next();
  ASSERT_TRUE(testing::eventually([&] {
    return ::testing::Value(scheduler->status().warnings,
                            Contains(HasSubstr("Submission 1 ended as a judge error")));
  }));
  EXPECT_EQ(judgings.row(id).result.value().verdict, Verdict::JE);
  EXPECT_EQ(judgings.row(id).result->message,
            "given up after try 2: the worker ann stopped answering");
}

TEST_F(RemoteDispatch, NoFullDiskCostsATry) {
  start();
  for (int round = 0; round < 3; ++round) {
    server().give_back(ann.id, claim_next(), "cannot write x: No space left on device");
    EXPECT_EQ(scheduler->why_not_judging(), "a worker's disk is full");
  }
  const std::string job = claim_next();
  judgings.disk_is_full = true;
  EXPECT_THROW(server().finish(ann.id, job, outcome(Verdict::AC)), Unavailable);
  judgings.disk_is_full = false;
  server().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_EQ(judgings.row(id).result.value().verdict, Verdict::AC);
  EXPECT_EQ(judgings.row(id).judging.tries, 1);
  EXPECT_EQ(scheduler->why_not_judging(), "");
}

TEST_F(RemoteDispatch, AJobNeedsTheCheckersLanguageToo) {
  judgings.drop(id);
  Problem problem = testing::doubling_problem();
  problem.checkers = {{testing::source("check.py", "exit(42)")}};
  judgings.add(testing::c_program("checked"), problem);
  start();
  EXPECT_THAT(scheduler->status().warnings, ElementsAre(HasSubstr("No worker has c and python3")));
}

TEST_F(RemoteDispatch, ListsWorkersAndWarnsOfASlowOne) {
  start();
  EXPECT_THAT(scheduler->status().warnings, ElementsAre());
  const WorkerProfile old{"3", "old", 1, {"c", "go"}, "", Duration(250)};
  EXPECT_NE(server().report({old}).topic, server().report({ann}).topic);
  EXPECT_THAT(scheduler->languages(), ElementsAre("c", "go"));
  EXPECT_THAT(scheduler->status().warnings, ElementsAre(HasSubstr("old takes 2.5 times as long")));
  server().report({old, true});
  EXPECT_EQ(scheduler->status().workers.size(), 2);
  EXPECT_TRUE(scheduler->admits("the token"));
  EXPECT_FALSE(scheduler->admits("the toke"));
}

}  // namespace
}  // namespace gavel
