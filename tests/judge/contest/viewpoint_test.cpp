#include <gtest/gtest.h>

#include "tests/judge/contest/cup.hpp"

namespace gavel::testing {
namespace {

TEST(Viewpoint, HidesDraftsAndProblemsBeforeTheStart) {
  Cup cup;
  EXPECT_TRUE(cup.view(kAda, -Millis(1)).problems(cup.contest()).empty());
  EXPECT_EQ(refusal_of([&] { cup.view(kAda, -Millis(1)).problem(cup.contest(), "a"); }),
            Because::Unknown);
  EXPECT_EQ(cup.view(kCoach, -Millis(1)).problems(cup.contest()).size(), 2U);
  EXPECT_EQ(cup.view(0, Millis(0)).problems(cup.contest()).size(), 2U);
  cup.contest().start.reset();
  EXPECT_TRUE(cup.view(kAda, Millis(0)).contests().empty());
  EXPECT_EQ(cup.view(kCoach, Millis(0)).contests().size(), 1U);
}

TEST(Viewpoint, WithholdsFrozenVerdictsFromOthersUntilTheThaw) {
  Cup cup;
  cup.submit(kAda, "a", minutes(239), Verdict::WA);
  cup.submit(kAda, "a", minutes(240), Verdict::AC);
  const auto sees = [&](Id viewer, Id submission, int minute) {
    return cup.view(viewer, minutes(minute)).judging(cup.history->submission(submission)) !=
           nullptr;
  };
  cup.contest().thawed = kCupStart + minutes(400);
  EXPECT_TRUE(sees(0, 1, 250));
  EXPECT_TRUE(sees(kAda, 2, 250));
  EXPECT_TRUE(sees(kCoach, 2, 250));
  EXPECT_FALSE(sees(kBo, 2, 250));
  EXPECT_FALSE(sees(0, 2, 399));
  EXPECT_TRUE(sees(0, 2, 400));
  EXPECT_EQ(refusal_of([&] { cup.view(kBo, minutes(400)).submission(1); }), Because::Unknown);
}

TEST(Viewpoint, ShowsOfASecretTestOnlyItsVerdictFiguresAndTeamMessage) {
  Cup cup;
  cup.submit(kAda, "a", minutes(1), Verdict::WA);
  const TestResult test{.verdict = Verdict::WA,
                        .cpu = seconds(1),
                        .message = "expected 7",
                        .team_message = "close",
                        .error_output = "input was 3",
                        .answer_excerpt = "7"};
  Result result{.compile_log = "log", .message = "cause", .tests = {test, test}};
  result.tests[0].name = "sample/1";
  result.tests[0].sample = true;
  result.tests[1].name = "secret/big";
  const auto seen_by = [&](Id viewer) {
    return cup.view(viewer, minutes(2)).filtered(cup.history->submission(1), result);
  };
  const Result own = seen_by(kAda);
  EXPECT_EQ(own.tests[0].message, "expected 7");
  EXPECT_EQ(own.tests[1].name + own.tests[1].message + own.tests[1].error_output +
                own.tests[1].answer_excerpt + own.message,
            "");
  EXPECT_EQ(own.tests[1].team_message, "close");
  EXPECT_EQ(own.tests[1].cpu, seconds(1));
  const Result other = seen_by(kBo);
  EXPECT_EQ(other.compile_log + other.tests[0].message + other.tests[1].team_message, "");
  EXPECT_EQ(seen_by(kCoach).tests[1].error_output, "input was 3");
}

TEST(Viewpoint, KeepsQuestionsPrivateEvenWhenTheAnswerIsNot) {
  Cup cup;
  cup.contest().clarifications = {
      {.id = 1, .from = kAda}, {.id = 2, .to = kAda, .reply_to = 1}, {.id = 3, .reply_to = 1}};
  const auto for_bo = cup.view(kBo, minutes(1)).clarifications(cup.contest());
  ASSERT_EQ(for_bo.size(), 1U);
  EXPECT_EQ(for_bo[0].reply_to, 0);
  const auto for_ada = cup.view(kAda, minutes(1)).clarifications(cup.contest());
  ASSERT_EQ(for_ada.size(), 3U);
  EXPECT_EQ(for_ada[2].reply_to, 1);
  EXPECT_EQ(cup.view(0, minutes(1)).clarifications(cup.contest()).size(), 1U);
}

TEST(Viewpoint, LocksHelpWhileTheProblemIsInALiveContest) {
  Cup cup;
  cup.contest().thawed = kCupStart + minutes(400);
  cup.apply({.contests = {{.id = "gym", .practice = true, .problems = {{"A", "a"}}}},
             .submissions = {{1, "gym", "a", kAda, Moment(), SubmissionMode::Practice, {}, kAda}},
             .judgings = {{.id = 1, .submission_id = 1, .verdict = Verdict::WA}}});
  const Contest& gym = cup.records.contests.at("gym");
  for (const int minute : {-10, 10, 350, 400}) {
    const Viewpoint view = cup.view(kAda, minutes(minute));
    const bool open = minute == 400;
    EXPECT_EQ(view.editorials(gym, "a").size(), open ? 1U : 0U) << minute;
    EXPECT_EQ(view.may_have_counterexample(view.submission(1)), open) << minute;
    EXPECT_EQ(view.may_submit(gym), open) << minute;
    EXPECT_EQ(view.may_submit(cup.contest()), open || minute == 10) << minute;
  }
}

TEST(Viewpoint, LocksHelpDuringTheViewersOwnVirtualRun) {
  Cup cup;
  cup.contest().freeze = {};
  cup.submit(kAda, "a", minutes(1), Verdict::WA);
  EXPECT_TRUE(cup.view(kLate, minutes(299)).why_no_virtual_run(cup.contest()));
  EXPECT_TRUE(cup.view(kAda, minutes(300)).why_no_virtual_run(cup.contest()));
  EXPECT_FALSE(cup.view(kLate, minutes(300)).why_no_virtual_run(cup.contest()));

  cup.contest().participants[kLate] = {"cup", kLate, false, kCupStart + minutes(500),
                                       kCupStart + minutes(800)};
  const Viewpoint during = cup.view(kLate, minutes(600));
  EXPECT_EQ(during.submission_mode(cup.contest(), "a"), SubmissionMode::Virtual);
  EXPECT_TRUE(during.editorials(cup.contest(), "a").empty());
  EXPECT_FALSE(cup.view(kAda, minutes(600)).editorials(cup.contest(), "a").empty());
  const Viewpoint after = cup.view(kLate, minutes(800));
  EXPECT_EQ(after.submission_mode(cup.contest(), "a"), SubmissionMode::Upsolve);
  EXPECT_TRUE(after.why_no_virtual_run(cup.contest()));
}

TEST(Viewpoint, AHiddenTeamSolvesNothingFirstAndOnlyItselfAndOrganisersSeeIt) {
  Cup cup;
  cup.contest().participants.at(kAda).hidden = true;
  cup.submit(kAda, "a", minutes(1), Verdict::AC);
  cup.submit(kBo, "a", minutes(2), Verdict::AC);
  EXPECT_EQ(cup.standings().rows.size(), 2);
  EXPECT_EQ(cup.standings().columns[0].first, kBo);
  for (const Id viewer : {Id{0}, kAda, kBo, kCoach}) {
    EXPECT_EQ(cup.view(viewer, minutes(3)).sees(cup.history->submission(1)),
              viewer == kAda || viewer == kCoach);
  }
}

}  // namespace
}  // namespace gavel::testing
