#include <gtest/gtest.h>

#include "judge/contest/address_ranges.hpp"
#include "tests/judge/contest/cup.hpp"

namespace gavel::testing {
namespace {

/// "rank name" for each row.
std::vector<std::string> ranks_and_names(const Standings& standings) {
  std::vector<std::string> rows;
  for (const StandingsRow& row : standings.rows) {
    rows.push_back(std::to_string(row.rank) + " " + row.name);
  }
  return rows;
}

using Rows = std::vector<std::string>;

TEST(Guests, StandAmongTheOthersWithoutARankOrAFirstSolve) {
  Cup cup;
  cup.contest().participants.at(kCy).guest = true;
  cup.submit(kCy, "a", minutes(1), Verdict::AC);
  cup.submit(kBo, "a", minutes(2), Verdict::AC);
  EXPECT_EQ(ranks_and_names(cup.standings()), (Rows{"0 Cy", "1 Bo", "2 Ada"}));
  EXPECT_EQ(cup.standings().columns[0].first, kBo);
}

TEST(AnonymousStandings, LookTheSameWhoeverHasWhichRow) {
  const auto seen_with = [](Id tries_a, Id tries_b) {
    Cup cup;
    cup.contest().standings = StandingsShown::Anonymous;
    cup.submit(tries_a, "a", minutes(1), Verdict::WA);
    cup.submit(tries_b, "b", minutes(1), Verdict::WA);
    const Viewpoint view = cup.view(kCy, minutes(5));
    EXPECT_TRUE(view.submissions(cup.contest(), {}).empty());
    EXPECT_EQ(view.teams(cup.contest()).size(), 1U);
    std::vector<std::tuple<std::string, Id, int>> rows;
    for (const StandingsRow& row : view.standings(cup.contest(), Board::Public).rows) {
      rows.emplace_back(row.name, row.team_id, row.cell(0).tries);
    }
    return rows;
  };
  const std::vector<std::tuple<std::string, Id, int>> rows = {
      {"Cy", kCy, 0}, {"", -2, 1}, {"", -3, 0}};
  EXPECT_EQ(seen_with(kAda, kBo), rows);
  EXPECT_EQ(seen_with(kBo, kAda), rows);
}

TEST(HiddenStandings, ShowOnlyTheOwnRowAndNoCounts) {
  Cup cup;
  cup.contest().standings = StandingsShown::Hidden;
  cup.submit(kAda, "a", minutes(1), Verdict::AC);
  const auto seen_by = [&](Id viewer) {
    return cup.view(viewer, minutes(5)).standings(cup.contest(), Board::Public);
  };
  EXPECT_EQ(ranks_and_names(seen_by(kBo)), Rows{"0 Bo"});
  EXPECT_EQ(seen_by(kBo).columns[0].solved_by, 0);
  EXPECT_EQ(seen_by(kBo).columns[0].first, 0);
  EXPECT_EQ(ranks_and_names(seen_by(0)), Rows());
  EXPECT_EQ(ranks_and_names(seen_by(kCoach)), (Rows{"1 Ada", "2 Bo", "2 Cy"}));
}

TEST(Ghosts, AreReplayedToTheVirtualClockAndAreOnNoOtherBoard) {
  Cup cup;
  cup.contest().ghost_count = 1;
  cup.history->ghosts = {{1, "Ghost", "a", minutes(10), Verdict::WA},
                         {1, "Ghost", "a", minutes(20), Verdict::AC}};
  cup.apply(
      {.participants = {
           {.contest_id = "cup", .team_id = kLate, .virtual_start = kCupStart + minutes(1000)}}});
  const auto ghost_at = [&](int minute) {
    return row_of(cup.standings({.virtual_team = kLate, .elapsed = minutes(minute)}), -1);
  };
  EXPECT_EQ(ghost_at(15).cell(0).tries, 1);
  EXPECT_EQ(ghost_at(15).solved, 0);
  EXPECT_EQ(ghost_at(20).penalty, 40);
  EXPECT_EQ(ghost_at(20).rank, 1);
  EXPECT_EQ(ranks_and_names(cup.standings()), (Rows{"1 Ada", "1 Bo", "1 Cy"}));
}

TEST(AddressRanges, HoldExactlyTheirAddresses) {
  const std::vector<std::string> ranges = checked_address_ranges(
      {" 10.1.2.77/20 ", "", "192.168.0.9 – 192.168.1.3", "172.16.0.1", "2001:DB8::/33"});
  for (const char* address : {"10.1.0.0", "10.1.15.255", "::ffff:10.1.2.3", "192.168.0.9",
                              "192.168.0.200", "192.168.1.3", "172.16.0.1", "2001:db8:7fff::1"}) {
    EXPECT_TRUE(is_in_ranges(address, ranges)) << address;
  }
  for (const char* address : {"10.0.255.255", "10.1.16.0", "192.168.0.8", "192.168.1.4",
                              "172.16.0.2", "2001:db8:8000::", "::1", "", "unknown"}) {
    EXPECT_FALSE(is_in_ranges(address, ranges)) << address;
  }
  EXPECT_FALSE(is_in_ranges("::1", {"0.0.0.0/0"}));
}

TEST(AddressRanges, RefuseWhatIsNoRange) {
  for (const char* text : {"10.1.2", "10.1.2.3/33", "10.1.2.3/", "10.1.2.9-10.1.2.3", "10.1.2.3-40",
                           "10.1.*.*", "lab.example", "10.1.2.3-ffff::"}) {
    EXPECT_EQ(refusal_of([&] { checked_address_ranges({text}); }), Because::BadInput) << text;
  }
}

}  // namespace
}  // namespace gavel::testing
