#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "tests/judge/contest/cup.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

std::vector<std::pair<Id, int>> ranks_of(const Standings& standings) {
  std::vector<std::pair<Id, int>> ranks;
  for (const StandingsRow& row : standings.rows) ranks.emplace_back(row.team_id, row.rank);
  return ranks;
}

TEST(IcpcStandings, RoundDownAndChargeOnlyEarlierRejections) {
  Cup cup;
  cup.submit(kAda, "a", minutes(10) + seconds(30), Verdict::WA);
  cup.submit(kAda, "a", minutes(12), Verdict::CE);
  cup.submit(kAda, "a", minutes(26) - Millis(1), Verdict::AC);
  cup.submit(kAda, "a", minutes(40), Verdict::WA);
  cup.submit(kAda, "b", minutes(50), Verdict::TLE);
  const StandingsRow row = row_of(cup.standings(), kAda);
  EXPECT_EQ(row.solved, 1);
  EXPECT_EQ(row.penalty, 45);
  EXPECT_EQ(row.cell(0).minute, 25);
  EXPECT_EQ(row.cell(0).tries, 2);
  EXPECT_EQ(row.cell(0).judged, 3);
}

TEST(IcpcStandings, BreakTiesByTheLastSolveAndThenShareTheRank) {
  Cup cup;
  cup.contest().participants[kLate] = {"cup", kLate, true};
  cup.submit(kAda, "a", minutes(10), Verdict::AC);
  cup.submit(kBo, "a", minutes(10) + seconds(40), Verdict::AC);
  cup.submit(kCy, "a", minutes(20), Verdict::AC);
  cup.submit(kCy, "b", minutes(30), Verdict::AC);
  cup.submit(kBo, "b", minutes(40), Verdict::AC);
  cup.submit(kAda, "b", minutes(40) + seconds(5), Verdict::AC);
  EXPECT_THAT(ranks_of(cup.standings()),
              ElementsAre(Pair(kCy, 1), Pair(kAda, 2), Pair(kBo, 2), Pair(kLate, 4)));
}

TEST(IcpcStandings, ListLevelTeamsAsADictionaryWould) {
  Cup cup;
  cup.records.teams.at(kAda).name = "Zoe";
  cup.records.teams.at(kBo).name = "Émile";
  cup.records.teams.at(kCy).name = "alice";
  EXPECT_THAT(ranks_of(cup.standings()), ElementsAre(Pair(kCy, 1), Pair(kBo, 1), Pair(kAda, 1)));
}

TEST(IcpcStandings, HoldBackTheFirstSolveWhileAnEarlierSubmissionIsPending) {
  Cup cup;
  Judging& failed = cup.submit(kAda, "a", minutes(5), Verdict::JE);
  cup.submit(kBo, "a", minutes(6), Verdict::AC);
  EXPECT_EQ(row_of(cup.standings(), kAda).cell(0).pending, 1);
  EXPECT_EQ(row_of(cup.standings(), kAda).cell(0).tries, 0);
  EXPECT_EQ(cup.standings().columns[0].first, 0);
  failed.verdict = Verdict::WA;
  EXPECT_EQ(cup.standings().columns[0].first, kBo);
}

TEST(IcpcStandings, FreezeAtTheFreezeAndCountNothingFromTheEndOn) {
  Cup cup;
  cup.submit(kAda, "a", minutes(240) - Millis(1), Verdict::AC);
  cup.submit(kBo, "a", minutes(240), Verdict::AC);
  cup.submit(kCy, "a", minutes(300), Verdict::AC);
  cup.submit(kCy, "b", minutes(100), Verdict::AC, SubmissionMode::Upsolve);
  const Standings frozen = cup.standings({.frozen = true});
  EXPECT_EQ(row_of(frozen, kAda).solved, 1);
  EXPECT_EQ(row_of(frozen, kBo).solved, 0);
  EXPECT_EQ(row_of(frozen, kBo).cell(0).pending, 1);
  EXPECT_EQ(row_of(cup.standings(), kBo).solved, 1);
  EXPECT_EQ(row_of(cup.standings(), kCy).solved, 0);
}

TEST(IcpcStandings, FollowAChangedRule) {
  Cup cup;
  cup.submit(kAda, "a", minutes(1), Verdict::WA);
  cup.submit(kAda, "a", minutes(2), Verdict::AC);
  cup.submit(kBo, "a", minutes(15), Verdict::AC);
  EXPECT_EQ(cup.standings().rows[0].team_id, kBo);
  cup.contest().penalty_minutes = 5;
  EXPECT_EQ(cup.standings().rows[0].team_id, kAda);
}

/// Everything on a board, as text.
std::string spelled_out(const Standings& standings) {
  std::ostringstream text;
  for (const StandingsRow& row : standings.rows) {
    text << row.rank << ' ' << row.team_id << ' ' << row.solved << ' ' << row.penalty << ' '
         << row.score << ' ' << row.last_minute.value_or(-1);
    for (const auto& [column, cell] : *row.cells) {
      text << " | " << cell.tries << ' ' << cell.judged << ' ' << cell.pending << ' ' << cell.solved
           << standings.columns[column].first << ' ' << cell.minute.value_or(-1) << ' '
           << cell.score;
    }
    text << '\n';
  }
  return text.str();
}

TEST(FrozenStandings, AreTheSameWhateverTheFrozenVerdicts) {
  std::mt19937 random(1);
  const auto any_verdict = [&] {
    const unsigned number = random() % 9;
    return number == 8 ? std::nullopt : std::optional(static_cast<Verdict>(number));
  };
  for (int round = 0; round < 200; ++round) {
    Cup cup;
    cup.contest().rules = round % 2 == 0 ? Rules::Icpc : Rules::Ioi;
    std::vector<Judging*> frozen;
    for (int minute = 170; minute < 300; minute += 7) {
      const Id account = static_cast<Id>(random() % 3) + 1;
      const char* problem = random() % 2 == 0 ? "a" : "b";
      Judging& judging = cup.submit(account, problem, minutes(minute), any_verdict());
      if (minute >= 240) frozen.push_back(&judging);
    }
    const auto board = [&] {
      return spelled_out(cup.view(0, minutes(400)).standings(cup.contest(), Board::Public));
    };
    const std::string before = board();
    for (Judging* judging : frozen) judging->verdict = any_verdict();
    ASSERT_EQ(board(), before) << "round " << round;
  }
}

void submit_scores(Cup& cup, Id account, int minute, double small, double large) {
  Judging& judging = cup.submit(account, "a", minutes(minute), Verdict::WA);
  judging.score = small + large;
  judging.groups = {{.name = "secret", .score = small + large},
                    {.name = "secret/small", .score = small},
                    {.name = "secret/large", .score = large}};
}

Cup ioi_cup() {
  Cup cup;
  cup.contest().rules = Rules::Ioi;
  cup.records.problems.at("a").subtasks = {"secret/small", "secret/large"};
  return cup;
}

TEST(IoiStandings, KeepTheBestOfEachSubtask) {
  Cup cup = ioi_cup();
  submit_scores(cup, kAda, 10, 30, 0);
  submit_scores(cup, kAda, 20, 0, 45);
  submit_scores(cup, kAda, 30, 30, 10);
  cup.submit(kAda, "b", minutes(15), Verdict::AC);
  const StandingsRow row = row_of(cup.standings(), kAda);
  EXPECT_EQ(row.cell(0).score, 75);
  EXPECT_EQ(row.cell(0).minute, 20);
  EXPECT_EQ(row.score, 175);
  EXPECT_EQ(row.penalty, 0);
}

TEST(IoiStandings, CountAllThePointsFromTwoSubmissionsAsASolve) {
  Cup cup = ioi_cup();
  const auto submit = [&](int minute, double small, double large) {
    Judging& judging = cup.submit(kAda, "a", minutes(minute), Verdict::WA);
    judging.score = small + large;
    judging.max_score = 100;
    judging.groups = {{.name = "secret/small", .score = small},
                      {.name = "secret/large", .score = large}};
    return row_of(cup.standings(), kAda);
  };
  EXPECT_EQ(submit(10, 10, 0).solved, 0);
  EXPECT_EQ(submit(20, 0, 90).solved, 1);
  EXPECT_EQ(cup.standings().columns.at(0).first, kAda);
}

TEST(IoiStandings, ShareARankWhateverTheTimeOrTheRounding) {
  Cup cup = ioi_cup();
  submit_scores(cup, kBo, 10, 0.1, 0.2);
  submit_scores(cup, kAda, 200, 0.3, 0);
  EXPECT_THAT(ranks_of(cup.standings()), ElementsAre(Pair(kAda, 1), Pair(kBo, 1), Pair(kCy, 3)));
}

TEST(IoiStandings, DoNotAddUpVersionsWithOtherSubtasks) {
  Cup cup = ioi_cup();
  Judging& old = cup.submit(kAda, "a", minutes(1), Verdict::WA);
  old.score = 80;
  old.groups = {{.name = "secret/all", .score = 80}};
  submit_scores(cup, kAda, 2, 30, 40);
  EXPECT_EQ(row_of(cup.standings(), kAda).score, 80);
}

TEST(IoiStandings, StayAsTheyAreWhenANewVersionIsUploaded) {
  Cup cup = ioi_cup();
  submit_scores(cup, kAda, 10, 30, 0);
  submit_scores(cup, kAda, 20, 0, 45);
  LibraryProblem& problem = cup.records.problems.at("a");
  problem.earlier_subtasks["v1"] = std::exchange(problem.subtasks, {"secret/all"});
  EXPECT_EQ(row_of(cup.standings(), kAda).score, 75);
}

TEST(Subtasks, AreTheSummedGroupsOfTheSecretTests) {
  Problem problem;
  problem.scored = true;
  problem.groups = {{"", "", Aggregation::Sum},
                    {"sample", ""},
                    {"secret", "", Aggregation::Sum},
                    {"secret/small", "secret"},
                    {"secret/large", "secret", Aggregation::Sum},
                    {"secret/large/inner", "secret/large"}};
  EXPECT_THAT(subtasks_of(problem), ElementsAre("secret/small", "secret/large"));
  problem.groups[2].aggregation = Aggregation::Min;
  EXPECT_THAT(subtasks_of(problem), IsEmpty());
}

TEST(VirtualStandings, ReplayTheContestAndItsFreezeOnTheRunnersClock) {
  Cup cup;
  cup.contest().thawed = kCupStart + minutes(300);
  cup.submit(kAda, "a", minutes(30), Verdict::AC);
  cup.submit(kBo, "b", minutes(250), Verdict::AC);
  cup.contest().participants[kLate] = {"cup", kLate, false, kCupStart + minutes(1000),
                                       kCupStart + minutes(1300)};
  cup.submit(kLate, "a", minutes(1020), Verdict::AC, SubmissionMode::Virtual);
  const auto after = [&](int minute) {
    return cup.view(kLate, minutes(1000 + minute)).standings(cup.contest(), Board::Virtual);
  };
  EXPECT_EQ(row_of(after(29), kAda).solved, 0);
  EXPECT_EQ(row_of(after(31), kAda).solved, 1);
  EXPECT_EQ(after(31).rows[0].team_id, kLate);
  EXPECT_EQ(after(31).rows[0].penalty, 20);
  EXPECT_EQ(after(31).columns[0].first, after(31).rows[0].team_id);
  EXPECT_EQ(row_of(after(260), kBo).cell(1).pending, 1);
  EXPECT_EQ(row_of(after(301), kBo).solved, 1);
  EXPECT_EQ(cup.standings().rows.size(), 3U);
}

}  // namespace
}  // namespace gavel::testing
