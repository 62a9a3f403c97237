#include "judge/server/dispatch/job_board.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gavel {
namespace {

using ::testing::ElementsAre;
using Answer = Claim::Answer;
using Stage = ScheduledJob::Stage;

class JobBoardRules : public ::testing::Test {
 protected:
  static constexpr Duration kLease = std::chrono::seconds(10);
  static constexpr int kTries = 3;

  /// The id's first letter is its owner.
  ScheduledJob& add(const std::string& id, ScheduledJob job = {}) {
    job.id = id;
    job.owner = id.substr(0, 1);
    if (job.work.kind == JobKind::Judging) job.judging_id = 1;
    board.add(std::move(job), now);
    return *board.find(id);
  }
  std::string next() {
    const ScheduledJob* job = board.publish_next(pool, now);
    return job == nullptr ? "" : job->id;
  }
  /// Does each job as soon as it is published.
  std::vector<std::string> order() {
    std::vector<std::string> ids;
    for (std::string id = next(); !id.empty(); id = next()) board.remove(ids.emplace_back(id));
    return ids;
  }
  void pass(Duration time) { board.expire({pool}, now += time); }

  JobBoard::Time now;
  JobBoard board{kLease, kTries};
  WorkerPool pool{"topic", {"c", "cpp"}, 1};
  KnownWorker ann{{.id = "1", .name = "ann", .languages = pool.languages}, pool.topic};
  KnownWorker bob{{.id = "2", .name = "bob", .languages = pool.languages}, pool.topic};
};

TEST_F(JobBoardRules, LiveWorkGoesFirst) {
  add("a-rejudge", {.rejudge = true});
  add("b-search", {.work = {JobKind::Search}});
  add("c-trial", {.work = {JobKind::Trial}});
  add("d-live");
  EXPECT_THAT(order(), ElementsAre("d-live", "c-trial", "a-rejudge", "b-search"));
}

TEST_F(JobBoardRules, ASubmissionPassesFiveHundredRejudgesAndASearchAllButOne) {
  for (int index = 0; index < 500; ++index) add(std::to_string(index), {.rejudge = true});
  EXPECT_EQ(next(), "0");
  add("search", {.work = {JobKind::Search}});
  add("live");
  EXPECT_EQ(next(), "") << "only a free slot is filled";
  board.remove("0");
  std::vector<std::string> ids = order();
  ids.resize(4);
  EXPECT_THAT(ids, ElementsAre("live", "search", "1", "2"));
}

TEST_F(JobBoardRules, TeamsTakeTurnsWhateverTheirLanguages) {
  add("a1", {.needs = {"c"}});
  add("a2", {.needs = {"cpp"}});
  for (const char* id : {"a3", "b1", "b2", "c1"}) add(id);
  EXPECT_THAT(order(), ElementsAre("a1", "b1", "c1", "a2", "b2", "a3"));
}

TEST_F(JobBoardRules, ATeamWithASlowJobUnderWayYields) {
  pool.slots = 2;
  for (const char* id : {"a1", "a2", "b1", "b2", "b3"}) add(id);
  EXPECT_EQ(next(), "a1");
  EXPECT_THAT(order(), ElementsAre("b1", "b2", "b3", "a2"));
}

TEST_F(JobBoardRules, SearchesLeaveHalfOfTheSlots) {
  pool.slots = 4;
  for (const char* id : {"a", "b", "c"}) add(id, {.work = {JobKind::Search}});
  EXPECT_EQ(next(), "a");
  EXPECT_EQ(next(), "b");
  EXPECT_EQ(next(), "");
}

TEST_F(JobBoardRules, ApiRunsYieldToSubmissionsAndLeaveThemASlotForAWhile) {
  pool.slots = 2;
  for (const char* id : {"a1", "a2"}) add(id, {.work = {JobKind::ApiRun}});
  add("live");
  EXPECT_EQ(next(), "live");
  board.remove("live");
  EXPECT_EQ(next(), "a1");
  EXPECT_EQ(next(), "");
  now += std::chrono::minutes(15);
  EXPECT_EQ(next(), "a2");
}

TEST_F(JobBoardRules, AJobWaitsForItsLanguagesAndHoldsUpNoOther) {
  ScheduledJob& java = add("a1", {.needs = {"cpp", "java"}});
  add("a2", {.needs = {"cpp"}});
  EXPECT_THAT(order(), ElementsAre("a2"));
  pool.languages = {"c", "cpp", "java"};
  EXPECT_EQ(next(), "a1");
  EXPECT_EQ(board.claim(java, ann, now), Answer::Gone) << "she has no Java";
}

TEST_F(JobBoardRules, OnlyAPublishedJobIsGrantedAndToOneWorker) {
  ScheduledJob& job = add("a");
  EXPECT_EQ(board.claim(job, ann, now), Answer::Gone);
  next();
  EXPECT_EQ(board.claim(job, ann, now), Answer::Granted);
  EXPECT_EQ(board.claim(job, ann, now), Answer::Granted);
  EXPECT_EQ(board.claim(job, bob, now), Answer::Gone);
  EXPECT_EQ(job.tries, 1);
}

TEST_F(JobBoardRules, ALeaseLastsWhileItIsRenewed) {
  ScheduledJob& job = add("a");
  next();
  board.claim(job, ann, now);
  for (int round = 0; round < 10; ++round) {
    pass(kLease / 2);
    EXPECT_TRUE(board.renew(job, ann, false, now));
    EXPECT_EQ(board.claim(job, bob, now), Answer::Gone);
  }
  pass(kLease);
  EXPECT_EQ(next(), "a");
  EXPECT_EQ(board.claim(job, bob, now), Answer::Granted);
  EXPECT_FALSE(board.renew(job, ann, true, now));
}

TEST_F(JobBoardRules, AWorkerKeepsItsJobThroughARestartOfTheServer) {
  ScheduledJob& job = add("a", {.tries = 1});
  EXPECT_FALSE(board.renew(job, ann, false, now));
  EXPECT_TRUE(board.renew(job, ann, true, now));
  EXPECT_EQ(job.tries, 1);
  pool.slots = 2;
  EXPECT_EQ(next(), "");
}

TEST_F(JobBoardRules, WhatTheQueueLostIsPublishedAgainAtNoCost) {
  const ScheduledJob& job = add("a");
  for (int round = 0; round < 2 * kTries; ++round) {
    EXPECT_EQ(next(), "a");
    pass(kLease);
    EXPECT_EQ(next(), "");
    pass(kLease);
  }
  EXPECT_EQ(job.tries, 0);
  next();
  board.expire({}, now);
  EXPECT_EQ(job.stage, Stage::Waiting) << "its pool has gone";
}

TEST_F(JobBoardRules, AJobThatKillsWorkersRunsOutOfTries) {
  ScheduledJob& job = add("a");
  for (int round = 0; round < kTries; ++round) {
    next();
    EXPECT_EQ(board.claim(job, ann, now), Answer::Granted);
    pass(kLease);
  }
  EXPECT_EQ(job.stage, Stage::Exhausted);
  EXPECT_EQ(job.last_fault, "the worker ann stopped answering");
  EXPECT_EQ(board.claim(job, bob, now), Answer::Gone);
  EXPECT_EQ(add("b", {.tries = kTries}).stage, Stage::Exhausted) << "it killed the server";
}

TEST_F(JobBoardRules, ATrialDoesNotWaitForEverButAJudgingDoes) {
  const ScheduledJob& trial = add("a", {.work = {JobKind::Trial}});
  const ScheduledJob& judging = add("b");
  pass(std::chrono::hours(1));
  EXPECT_EQ(trial.stage, Stage::Exhausted);
  EXPECT_EQ(judging.stage, Stage::Waiting);
}

}  // namespace
}  // namespace gavel
