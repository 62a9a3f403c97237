#include <gtest/gtest.h>

#include "judge/contest/names.hpp"
#include "judge/contest/rejudge.hpp"
#include "judge/contest/schedule.hpp"
#include "tests/judge/contest/cup.hpp"

namespace gavel::testing {
namespace {

Moment at_minute(int minute) { return kCupStart + minutes(minute); }

TEST(Schedule, ExtendingMovesTheFreezeOnlyBeforeItHasBegun) {
  Cup cup;
  EXPECT_EQ(freeze_of(extended(cup.contest(), minutes(30), at_minute(100))), at_minute(270));
  const ContestSettings late = extended(cup.contest(), minutes(30), at_minute(250));
  EXPECT_EQ(freeze_of(late), at_minute(240));
  EXPECT_EQ(end_of(late), at_minute(330));
}

TEST(Schedule, AnotherLengthLeavesAFreezeThatHasBegunInPlace) {
  Cup cup;
  ContestSettings wanted = cup.contest();
  wanted.duration = minutes(400);
  EXPECT_EQ(freeze_of(revised_contest(cup.records, wanted, at_minute(100))), at_minute(340));
  EXPECT_EQ(freeze_of(revised_contest(cup.records, wanted, at_minute(250))), at_minute(240));
  wanted.freeze = minutes(10);
  EXPECT_EQ(freeze_of(revised_contest(cup.records, wanted, at_minute(250))), at_minute(390));
}

TEST(Schedule, AMistypedLengthCannotEndAContestInThePast) {
  Cup cup;
  cup.submit(kCy, "a", minutes(245), Verdict::AC);
  ContestSettings wanted = cup.contest();
  wanted.duration = minutes(230);
  EXPECT_EQ(refusal_of([&] { revised_contest(cup.records, wanted, at_minute(250)); }),
            Because::Conflict);
  wanted.duration = minutes(260);
  EXPECT_EQ(freeze_of(revised_contest(cup.records, wanted, at_minute(250))), at_minute(240));
}

TEST(BeginRejudge, WaitsForJudgingsOfAnEarlierVersion) {
  Cup cup;
  cup.submit(kCy, "a", minutes(1), Verdict::WA);
  Judging& waiting = cup.submit(kCy, "a", minutes(2), std::nullopt);
  cup.records.problems.at("a").version = "v2";
  const auto begin = [&] { return begin_rejudge(cup.records, {.contest_id = "cup"}, kCupStart); };
  EXPECT_EQ(refusal_of(begin), Because::Conflict);
  waiting.verdict = Verdict::WA;
  EXPECT_EQ(begin().judgings.size(), 2);
}

TEST(Schedule, ExtendingPutsOffAPlannedThaw) {
  Cup cup;
  cup.contest().thawed = at_minute(310);
  EXPECT_EQ(extended(cup.contest(), minutes(30), at_minute(250)).thawed, at_minute(330));
  EXPECT_EQ(refusal_of([&] { extended(cup.contest(), minutes(30), at_minute(310)); }),
            Because::Conflict);
}

TEST(Schedule, AContestThatIsHeldAgainForgetsItsPastThaw) {
  Cup cup;
  cup.contest().thawed = at_minute(300);
  ContestSettings wanted = cup.contest();
  wanted.start = at_minute(1000);
  EXPECT_EQ(revised_contest(cup.records, wanted, at_minute(400)).thawed, at_minute(1300));
}

TEST(Schedule, EndingEarlyNeitherFreezesNorThaws) {
  Cup cup;
  EXPECT_FALSE(freeze_of(ended_now(cup.contest(), at_minute(100))));
  EXPECT_EQ(freeze_of(ended_now(cup.contest(), at_minute(250))), at_minute(240));
  EXPECT_EQ(freeze_of(frozen_now(cup.contest(), at_minute(100))), at_minute(100));
}

TEST(Schedule, ThawsOnlyAfterTheEnd) {
  Cup cup;
  EXPECT_EQ(refusal_of([&] { thawed_at(cup.contest(), at_minute(299), at_minute(299)); }),
            Because::Conflict);
  EXPECT_EQ(thawed_at(cup.contest(), at_minute(0), at_minute(310)).thawed, at_minute(310));
}

TEST(Schedule, FinalizesOnlyWhenNothingIsOpen) {
  Cup cup;
  const auto refused = [&](int minute) {
    return refusal_of([&] { finalized_now(cup.records, cup.contest(), at_minute(minute)); })
        .has_value();
  };
  EXPECT_TRUE(refused(299));
  Judging& judging = cup.submit(kAda, "a", minutes(1), std::nullopt);
  EXPECT_TRUE(refused(300));
  judging.verdict = Verdict::JE;
  EXPECT_TRUE(refused(300));
  judging.verdict = Verdict::WA;
  cup.contest().clarifications = {{.id = 1, .from = kAda, .time = at_minute(5)}};
  EXPECT_TRUE(refused(300));
  cup.contest().clarifications.push_back({.id = 2, .to = kAda, .reply_to = 1});
  EXPECT_FALSE(refused(300));
}

TEST(Schedule, RelabelsProblemsOnlyBeforeTheStart) {
  Cup cup;
  ContestSettings wanted = cup.contest();
  wanted.problems = {{"", "b"}};
  EXPECT_EQ(revised_contest(cup.records, wanted, at_minute(-1)).problems[0].label, "A");
  EXPECT_EQ(revised_contest(cup.records, wanted, at_minute(1)).problems[0].label, "B");
}

TEST(Schedule, RefusesSettingsThatCannotWork) {
  Cup cup;
  cup.submit(kAda, "a", minutes(1), Verdict::AC);
  const auto with = [&](const std::function<void(ContestSettings&)>& edit) {
    ContestSettings wanted = cup.contest();
    edit(wanted);
    return refusal_of([&] { revised_contest(cup.records, wanted, at_minute(2)); });
  };
  EXPECT_EQ(with([](auto& wanted) { wanted.name = "Renamed"; }), std::nullopt);
  EXPECT_EQ(with([](auto& wanted) { wanted.id = "../x"; }), Because::BadInput);
  EXPECT_EQ(with([](auto& wanted) { wanted.name = "a\x1b[2J"; }), Because::BadInput);
  EXPECT_EQ(with([](auto& wanted) { wanted.freeze = minutes(301); }), Because::BadInput);
  EXPECT_EQ(with([](auto& wanted) { wanted.problems.push_back({"", "a"}); }), Because::BadInput);
  EXPECT_EQ(with([](auto& wanted) { wanted.problems.push_back({"", "z"}); }), Because::BadInput);
  EXPECT_EQ(with([](auto& wanted) { wanted.start = at_minute(10); }), Because::Conflict);
}

TEST(Labels, GoOnPastZ) {
  ContestSettings contest;
  contest.problems.resize(28);
  label_problems(contest);
  EXPECT_EQ(contest.problems[25].label, "Z");
  EXPECT_EQ(contest.problems[27].label, "AB");
}

TEST(PublicIds, AreMadeForAnyNameAndStayApart) {
  EXPECT_EQ(public_id_for("sum_2.b"), "sum_2.b");
  for (const std::string& name :
       {std::string("a + b"), std::string("迷宫"), std::string(99, 'x')}) {
    EXPECT_TRUE(is_public_id(public_id_for(name))) << name;
    EXPECT_NE(public_id_for(name), public_id_for(name + "?"));
  }
}

/// Ada's early WA is AC when it is judged again, which puts her ahead of Bo.
struct Rejudging : ::testing::Test {
  void SetUp() override {
    cup.submit(kAda, "a", minutes(5), Verdict::WA);
    cup.submit(kBo, "a", minutes(10), Verdict::AC);
    cup.submit(kAda, "a", minutes(50), Verdict::AC);
    cup.records.problems.at("a").version = "v2";
    cup.apply(begin_rejudge(cup.records, wanted, at_minute(60)));
  }
  const Rejudge& rejudge() const { return cup.records.rejudges.at(1); }
  Judging& successor() { return cup.history->all_judgings.at(4); }

  Cup cup;
  const Rejudge wanted{.contest_id = "cup", .verdict = Verdict::WA};
};

TEST_F(Rejudging, ShowsWhoMovesAndChangesNothingUntilApplied) {
  EXPECT_EQ(cup.history->judgings({.rejudge_id = 1}).size(), 1U);
  EXPECT_EQ(successor().problem_version, "v2");
  EXPECT_EQ(refusal_of([&] { apply_rejudge(cup.records, rejudge()); }), Because::Conflict);
  EXPECT_EQ(refusal_of([&] { begin_rejudge(cup.records, wanted, at_minute(61)); }),
            Because::Conflict);
  successor().verdict = Verdict::AC;

  const auto moves = rejudge_moves(cup.records, cup.contest(), cup.standings(),
                                   {{cup.history->judging(1), successor()}});
  ASSERT_EQ(moves.size(), 2U);
  EXPECT_EQ(moves[0].before.penalty, 70);
  EXPECT_EQ(moves[0].after.penalty, 5);
  EXPECT_EQ(cup.standings().rows[0].team_id, kBo);
  EXPECT_EQ(cup.view(kAda, minutes(61)).judgings(cup.history->submission(1)).size(), 1U);

  cup.apply(apply_rejudge(cup.records, rejudge()));
  EXPECT_EQ(cup.standings().rows[0].team_id, kAda);
  EXPECT_EQ(cup.standings().columns[0].first, kAda);
  EXPECT_FALSE(cup.history->judging(1).current);
}

TEST_F(Rejudging, LeavesNoJobWhenDropped) {
  cup.apply(drop_rejudge(cup.records, rejudge()));
  EXPECT_FALSE(successor().is_open());
  EXPECT_EQ(cup.history->submission(1).judging.id, 1);
  EXPECT_EQ(refusal_of([&] { apply_rejudge(cup.records, rejudge()); }), Because::Conflict);
}

}  // namespace
}  // namespace gavel::testing
