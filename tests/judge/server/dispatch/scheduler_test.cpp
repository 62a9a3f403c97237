// The server's own worker, with real compilers and the real sandbox.

#include "judge/server/dispatch/scheduler.hpp"

#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/judge/server/dispatch/memory_judgings.hpp"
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
    scheduler.emplace(judgings, testing::shared_engine(), SchedulerOptions{.lease = lease});
    scheduler->start();
    testing::eventually([&] { return scheduler->why_not_judging().empty(); });
  }
  std::int64_t submit(const std::string& source,
                      const Problem& problem = testing::doubling_problem()) {
    const std::int64_t id = judgings.add(testing::c_program(source), problem);
    if (scheduler) scheduler->wake();
    return id;
  }
  Result result_of(std::int64_t id) {
    testing::eventually([&] { return judgings.row(id).result.has_value(); });
    return judgings.row(id).result.value();
  }
  bool warns(const std::string& text) {
    return testing::eventually(
        [&] { return ::testing::Value(scheduler->status().warnings, Contains(HasSubstr(text))); });
  }

  /// It passes the sample, and then sleeps until it is stopped.
  const std::string sleeper =
      "#include <unistd.h>\n" + testing::c_printing("n < 5 ? 4 : sleep(60)");
  testing::MemoryJudgings judgings;
  std::optional<Scheduler> scheduler;
};

TEST_F(LocalDispatch, JudgesWhatWasOpenAndWhatArrives) {
  const auto earlier = submit(testing::kWrongDoubling);
  start();
  EXPECT_THAT(scheduler->languages(), Contains("c"));
  EXPECT_EQ(result_of(earlier).verdict, Verdict::WA);
  const auto later = submit(testing::kRightDoubling);
  EXPECT_EQ(result_of(later).verdict, Verdict::AC);
  EXPECT_EQ(judgings.row(later).judging.tries, 1);
  EXPECT_EQ(judgings.row(later).worker, "server");
  EXPECT_TRUE(testing::eventually([&] {
    return ::testing::Value(metrics_of(scheduler->status()),
                            HasSubstr("\ngavel_jobs_finished_total{kind=\"judging\"} 2\n"));
  }));
  EXPECT_FALSE(scheduler->admits(""));
}

TEST_F(LocalDispatch, ReportsProgressAndRecordsNothingOfWorkThatItAbandons) {
  start();
  const auto id = submit(sleeper);
  ASSERT_TRUE(testing::eventually([&] { return judgings.row(id).progress.size() == 1; }));
  EXPECT_EQ(scheduler->status().workers.at(0).running, 1);
  EXPECT_EQ(scheduler->status().jobs.at(0).worker, "server");
  scheduler.reset();
  EXPECT_TRUE(judgings.row(id).is_open());
  EXPECT_EQ(judgings.row(id).judging.tries, 0) << "a clean stop costs no try";
}

TEST_F(LocalDispatch, ACancelledJudgingIsForgotten) {
  start();
  const auto id = submit(sleeper);
  ASSERT_TRUE(testing::eventually([&] { return judgings.row(id).judging.tries == 1; }));
  scheduler->cancel(id + 1);
  EXPECT_EQ(scheduler->status().running, 1);
  scheduler->cancel(id);
  EXPECT_EQ(scheduler->status().running, 0);
}

TEST_F(LocalDispatch, ATrialComesBackToItsCaller) {
  start();
  std::promise<Outcome> outcome;
  scheduler->run({JobKind::Trial, judgings.blobs.save(testing::doubling_problem()),
                  testing::c_program(testing::kRightDoubling), Blob::of_text("21")},
                 "team", [&](const Outcome& done) { outcome.set_value(done); });
  EXPECT_EQ(outcome.get_future().get().result.tests.at(0).output.value().read(), "42\n");
  scheduler.reset();
}

TEST_F(LocalDispatch, ACrashingCheckerIsTriedTwiceAndTheOrganiserTold) {
  start();
  Problem problem = testing::doubling_problem();
  problem.checkers = {{testing::c_program("int main(void) { return 7; }")}};
  const auto id = submit(testing::kRightDoubling, problem);
  EXPECT_EQ(result_of(id).verdict, Verdict::JE);
  EXPECT_EQ(judgings.row(id).judging.tries, 2);
  EXPECT_TRUE(warns("Submission 1 ended as a judge error"));
}

TEST_F(LocalDispatch, WaitsAtNoCostWhileNothingCanBeStored) {
  start(std::chrono::milliseconds(40));
  judgings.disk_is_full = true;
  const auto id = submit(testing::kRightDoubling);
  ASSERT_TRUE(testing::eventually([&] { return judgings.refused_writes > 20; }));
  judgings.disk_is_full = false;
  EXPECT_EQ(result_of(id).verdict, Verdict::AC);
  EXPECT_EQ(judgings.row(id).judging.tries, 1);
}

TEST_F(LocalDispatch, SaysWhichLanguageIsMissing) {
  start();
  judgings.add({.name = "a.cob", .language = "cobol"});
  EXPECT_EQ(result_of(submit(testing::kRightDoubling)).verdict, Verdict::AC);
  EXPECT_TRUE(warns("No worker has cobol, which keeps 1 job waiting."));
}

TEST_F(LocalDispatch, RefusesToLeaveNobodyJudging) {
  EXPECT_THROW(Scheduler(judgings, testing::shared_engine(), {.jobs = 0}), UserError);
}

}  // namespace
}  // namespace gavel
