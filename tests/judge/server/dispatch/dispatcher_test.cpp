// The server's own worker, with real compilers and the real sandbox.

#include "judge/server/dispatch/dispatcher.hpp"

#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/judge/server/dispatch/memory_ledger.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class LocalDispatch : public ::testing::Test {
 protected:
  /// By default no sweep comes in time to make up for a lost wake-up.
  void start(Duration lease = std::chrono::hours(1)) {
    dispatcher.emplace(ledger, testing::shared_engine(), DispatchOptions{.lease = lease});
    dispatcher->start();
  }
  std::int64_t submit(const std::string& source,
                      const Problem& problem = testing::doubling_problem()) {
    const std::int64_t id = ledger.add(testing::c_program(source), problem);
    if (dispatcher) dispatcher->wake();
    return id;
  }
  Result result_of(std::int64_t id) {
    testing::eventually([&] { return ledger.row(id).result.has_value(); });
    return ledger.row(id).result.value();
  }
  bool warns(const std::string& text) {
    return testing::eventually(
        [&] { return ::testing::Value(dispatcher->status().warnings, Contains(HasSubstr(text))); });
  }

  /// It passes the sample, and then sleeps until it is stopped.
  const std::string sleeper =
      "#include <unistd.h>\n" + testing::c_printing("n < 5 ? 4 : sleep(60)");
  testing::MemoryLedger ledger;
  std::optional<Dispatcher> dispatcher;
};

TEST_F(LocalDispatch, JudgesWhatWasOpenAndWhatArrives) {
  const auto earlier = submit(testing::kWrongDoubling);
  start();
  EXPECT_THAT(dispatcher->languages(), Contains("c"));
  EXPECT_TRUE(dispatcher->can_judge());
  EXPECT_EQ(result_of(earlier).verdict, Verdict::WA);
  const auto later = submit(testing::kRightDoubling);
  EXPECT_EQ(result_of(later).verdict, Verdict::AC);
  EXPECT_EQ(ledger.row(later).judging.tries, 1);
  EXPECT_EQ(ledger.row(later).worker, "server");
  EXPECT_TRUE(testing::eventually([&] {
    return ::testing::Value(dispatcher->metrics(),
                            HasSubstr("\ngavel_jobs_finished_total{kind=\"judging\"} 2\n"));
  }));
  EXPECT_FALSE(dispatcher->admits(""));
}

TEST_F(LocalDispatch, ReportsProgressAndRecordsNothingOfWorkThatItAbandons) {
  start();
  const auto id = submit(sleeper);
  ASSERT_TRUE(testing::eventually([&] { return ledger.row(id).progress.size() == 1; }));
  EXPECT_EQ(dispatcher->status().workers.at(0).running, 1);
  EXPECT_EQ(dispatcher->status().jobs.at(0).worker, "server");
  dispatcher.reset();
  EXPECT_TRUE(ledger.row(id).is_open());
}

TEST_F(LocalDispatch, ACancelledJudgingIsForgotten) {
  start();
  const auto id = submit(sleeper);
  ASSERT_TRUE(testing::eventually([&] { return ledger.row(id).judging.tries == 1; }));
  dispatcher->cancel(id + 1);
  EXPECT_EQ(dispatcher->status().running, 1);
  dispatcher->cancel(id);
  EXPECT_EQ(dispatcher->status().running, 0);
}

TEST_F(LocalDispatch, ATrialComesBackToItsCaller) {
  start();
  std::promise<Outcome> outcome;
  dispatcher->run({JobKind::Trial, ledger.blobs.save(testing::doubling_problem()),
                   testing::c_program(testing::kRightDoubling), Blob::of_text("21")},
                  "team", [&](const Outcome& done) { outcome.set_value(done); });
  EXPECT_EQ(outcome.get_future().get().result.tests.at(0).output.value().read(), "42\n");
  dispatcher.reset();
}

TEST_F(LocalDispatch, ACrashingCheckerIsTriedTwiceAndTheOrganiserTold) {
  start();
  Problem problem = testing::doubling_problem();
  problem.checkers = {{testing::c_program("int main(void) { return 7; }")}};
  const auto id = submit(testing::kRightDoubling, problem);
  EXPECT_EQ(result_of(id).verdict, Verdict::JE);
  EXPECT_EQ(ledger.row(id).judging.tries, 2);
  EXPECT_TRUE(warns("Submission 1 ended as a judge error"));
}

TEST_F(LocalDispatch, AResultThatCannotBeStoredIsNotLost) {
  start(std::chrono::seconds(4));
  ledger.disk_is_full = true;
  const auto id = submit(testing::kRightDoubling);
  EXPECT_TRUE(warns("the disk is full"));
  ledger.disk_is_full = false;
  EXPECT_EQ(result_of(id).verdict, Verdict::AC);
}

TEST_F(LocalDispatch, SaysWhichLanguageIsMissing) {
  start();
  ledger.add({.name = "a.cob", .language = "cobol"});
  EXPECT_EQ(result_of(submit(testing::kRightDoubling)).verdict, Verdict::AC);
  EXPECT_TRUE(warns("No worker has cobol, which keeps 1 job waiting."));
}

TEST_F(LocalDispatch, RefusesToLeaveNobodyJudging) {
  EXPECT_THROW(Dispatcher(ledger, testing::shared_engine(), {.jobs = 0}), UserError);
}

}  // namespace
}  // namespace gavel
