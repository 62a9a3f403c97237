// The test plays the workers, by hand, over a real NATS server.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/queue/queue.hpp"
#include "judge/server/dispatch/dispatcher.hpp"
#include "tests/judge/server/dispatch/memory_ledger.hpp"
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
    dispatcher.emplace(ledger, testing::shared_engine(),
                       DispatchOptions{0, {.urls = nats.url()}, "the token", lease, 2});
    dispatcher->start();
    taker = queue->subscribe(server().report({ann}).topic);
    server().report({bob});
  }
  Coordinator& server() { return dispatcher->coordinator(); }
  /// Takes deliveries until Ann is granted one, while she stays in touch.
  std::string claim_next() {
    const std::jthread hearts([&](const std::stop_token& stop) {
      testing::eventually([&] {
        server().report({ann});
        return stop.stop_requested();
      });
    });
    while (true) {
      const std::unique_ptr<Delivery> delivery = taker->take({});
      delivery->acknowledge();
      const Claim claim = server().claim(ann.id, delivery->job_id());
      if (claim.answer == Claim::Answer::Granted) return delivery->job_id();
    }
  }
  static Outcome outcome(Verdict verdict) { return {.result = {.verdict = verdict}}; }

  const WorkerProfile ann{"1", "ann", 1, {"c"}, "", Duration(100)};
  const WorkerProfile bob{"2", "bob", 1, {"c"}, "", Duration(110)};
  testing::NatsServer nats;
  testing::MemoryLedger ledger;
  const std::int64_t id = ledger.add(testing::c_program("first"));
  std::optional<Dispatcher> dispatcher;
  std::unique_ptr<Queue> queue = connect_nats_queue({.urls = nats.url()});
  std::unique_ptr<Subscription> taker;
};

TEST_F(RemoteDispatch, OnlyTheFirstResultCounts) {
  start();
  const std::string job = claim_next();
  server().finish(bob.id, job, outcome(Verdict::JE));
  server().give_back(bob.id, job, "not his to give");
  EXPECT_EQ(dispatcher->status().running, 1);
  server().finish(ann.id, job, outcome(Verdict::AC));
  server().finish(ann.id, job, outcome(Verdict::WA));
  server().finish(bob.id, job, outcome(Verdict::WA));
  EXPECT_EQ(ledger.row(id).result.value().verdict, Verdict::AC);
  EXPECT_EQ(ledger.row(id).worker, "ann");
  EXPECT_EQ(server().claim(bob.id, job).answer, Claim::Answer::Gone);
  EXPECT_THAT(server().report({ann, false, {{job}}}).abandon, ElementsAre(job));
}

TEST_F(RemoteDispatch, AResultForAnOutdatedJudgingChangesNothing) {
  start();
  const std::string job = claim_next();
  ledger.drop(id);
  server().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_FALSE(ledger.row(id).result);
  EXPECT_EQ(dispatcher->status().running, 0);
}

TEST_F(RemoteDispatch, AResultOutlivesTheServerButNotARestoredBackup) {
  start();
  const std::string job = claim_next();
  dispatcher.reset();

  testing::MemoryLedger restored;
  ASSERT_EQ(restored.add(testing::c_program("another")), id);
  Dispatcher other(restored, testing::shared_engine(), {0, {.urls = nats.url()}, "the token"});
  EXPECT_THROW(other.coordinator().finish(ann.id, job, outcome(Verdict::AC)), Unavailable);
  other.start();
  other.coordinator().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_FALSE(restored.row(id).result);

  start();
  server().finish(ann.id, job, outcome(Verdict::AC));
  EXPECT_EQ(ledger.row(id).result.value().verdict, Verdict::AC);
}

TEST_F(RemoteDispatch, TheLossOfTheStreamLosesNoJob) {
  start(std::chrono::milliseconds(500));
  nats.kill();
  nats.lose_data();
  EXPECT_TRUE(testing::eventually([&] {
    server().report({ann});
    return !dispatcher->can_judge();
  }));
  EXPECT_THAT(dispatcher->status().warnings, Contains(HasSubstr("Remote workers get no jobs")));
  nats.start();
  server().finish(ann.id, claim_next(), outcome(Verdict::AC));
  EXPECT_EQ(ledger.row(id).result.value().verdict, Verdict::AC);
}

TEST_F(RemoteDispatch, WarnsOfWorkersThatListenElsewhere) {
  start(std::chrono::milliseconds(500));
  const auto warns = [&] {
    server().report({ann});
    return ::testing::Value(dispatcher->status().warnings, Contains(HasSubstr("take no jobs")));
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
    return ::testing::Value(dispatcher->status().warnings,
                            Contains(HasSubstr("Submission 1 ended as a judge error")));
  }));
  EXPECT_EQ(ledger.row(id).result.value().verdict, Verdict::JE);
  EXPECT_EQ(ledger.row(id).result->message,
            "given up after try 2: the worker ann stopped answering");
}

TEST_F(RemoteDispatch, AJobNeedsTheCheckersLanguageToo) {
  ledger.drop(id);
  Problem problem = testing::doubling_problem();
  problem.checkers = {{testing::source("check.py", "exit(42)")}};
  ledger.add(testing::c_program("checked"), problem);
  start();
  EXPECT_THAT(dispatcher->status().warnings, ElementsAre(HasSubstr("No worker has c and python3")));
}

TEST_F(RemoteDispatch, ListsWorkersAndWarnsOfASlowOne) {
  start();
  EXPECT_THAT(dispatcher->status().warnings, ElementsAre());
  const WorkerProfile old{"3", "old", 1, {"c", "go"}, "", Duration(250)};
  EXPECT_NE(server().report({old}).topic, server().report({ann}).topic);
  EXPECT_THAT(dispatcher->languages(), ElementsAre("c", "go"));
  EXPECT_THAT(dispatcher->status().warnings, ElementsAre(HasSubstr("old takes 2.5 times as long")));
  server().report({old, true});
  EXPECT_EQ(dispatcher->status().workers.size(), 2);
  EXPECT_TRUE(dispatcher->admits("the token"));
  EXPECT_FALSE(dispatcher->admits("the toke"));
}

}  // namespace
}  // namespace gavel
