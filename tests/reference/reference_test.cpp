#include <algorithm>
#include <string>

#include <gmock/gmock.h>

#include "generators/mazes.hpp"
#include "reference/state_bfs.hpp"
#include "reference/subset_dp.hpp"

namespace gavel::ref {
namespace {

using ::testing::ElementsAre;

std::vector<int> neighbours_of(const Grid& grid, int cell) {
  const Neighbours open = grid.neighbours(cell);
  return {open.begin(), open.end()};
}

TEST(Grid, NumbersCellsInReadingOrder) {
  const Grid grid(gen::Maze{"a.b", "#.a"});
  EXPECT_EQ(grid.cell_at(1, 2), 5);
  EXPECT_EQ(grid.row(5), 1);
  EXPECT_EQ(grid.column(5), 2);
  EXPECT_EQ(grid.cell_at(0, 3), kNoCell);
  EXPECT_EQ(grid.cell_at(-1, 0), kNoCell);
  EXPECT_EQ(grid.find('b'), 2);
  EXPECT_EQ(grid.find('z'), kNoCell);
  EXPECT_THAT(grid.find_all('a'), ElementsAre(0, 5));
}

TEST(Grid, StepsNeitherWrapAroundNorEnterWalls) {
  const Grid grid(gen::Maze{"...", ".*."}, '*');
  EXPECT_THAT(neighbours_of(grid, 2), ElementsAre(5, 1));
  EXPECT_THAT(neighbours_of(grid, 3), ElementsAre(0));
  for (int cell = 0; cell < grid.size(); ++cell) {
    std::vector<int> stepped;
    for (const Direction direction : kDirections) stepped.push_back(grid.step(cell, direction));
    std::erase(stepped, kNoCell);
    EXPECT_EQ(stepped, neighbours_of(grid, cell));
  }
}

TEST(Grid, MeasuresFromTheNearestSource) {
  const Grid grid(gen::Maze{".....#."});
  EXPECT_THAT(distances_from(grid, {0, 3}), ElementsAre(0, 1, 1, 0, 1, kUnreachable, kUnreachable));
  EXPECT_THAT(distances_between(grid, {4, 0}), ElementsAre(ElementsAre(0, 4), ElementsAre(4, 0)));
}

TEST(Bitmask, NamesSymbolsOfARange) {
  EXPECT_EQ(bit_of('C', 'A', 'J'), 4U);
  EXPECT_EQ(bit_of('@', 'A', 'J'), 0U);
  EXPECT_EQ(bit_of('K', 'A', 'J'), 0U);
  EXPECT_EQ(count(0b1011), 3);
  EXPECT_EQ(sum_over(0b101, std::vector{1, 10, 100}), 101);
}

struct Move {
  int from;
  int to;
  int time;
};

std::vector<int> relax_until_stable(int states, const std::vector<Move>& moves) {
  std::vector<int> time(states, kUnreachable);
  time[0] = 0;
  for (int round = 0; round < states; ++round) {
    for (const Move move : moves)
      time[move.to] = std::min(time[move.to], time[move.from] + move.time);
  }
  return time;
}

TEST(StateBfs, GivesEachStateOnceAtItsLeastTime) {
  constexpr int kCells = 3;
  constexpr int kStates = kCells << 2;
  gen::Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Move> moves(random.below(40));
    for (Move& move : moves) {
      move.from = random.below(kStates);
      move.to = random.below(kStates);
      move.time = random.below(2);
    }
    std::vector<int> time(kStates, kUnreachable);
    int latest = 0;
    StateBfs search(kCells, 2, {0, 0});
    while (const auto state = search.next()) {
      const int number = state->mask * kCells + state->cell;
      ASSERT_EQ(time[number], kUnreachable);
      ASSERT_GE(search.time(), latest);
      latest = time[number] = search.time();
      for (const Move move : moves) {
        const State target = {move.to % kCells, static_cast<Mask>(move.to / kCells)};
        if (move.from == number) move.time == 0 ? search.free_move(target) : search.step(target);
      }
    }
    ASSERT_EQ(time, relax_until_stable(kStates, moves));
  }
}

int try_every_order(const std::vector<std::vector<int>>& distance, int stops, Mask chosen) {
  std::vector<int> order;
  for (int stop = 0; stop < stops; ++stop) {
    if (has(chosen, stop)) order.push_back(stop);
  }
  std::int64_t best = kUnreachable;
  do {
    std::int64_t length = 0;
    int last = stops;
    for (const int stop : order) length += distance[std::exchange(last, stop)][stop];
    best = std::min(best, length + distance[last][stops + 1]);
  } while (std::next_permutation(order.begin(), order.end()));
  return best;
}

TEST(SubsetDp, AgreesWithTryingEveryOrder) {
  gen::Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const int stops = random.below(6);
    std::vector<std::vector<int>> distance(stops + 2, std::vector<int>(stops + 2));
    for (std::vector<int>& row : distance) {
      for (int& entry : row) entry = random.chance(1, 4) ? kUnreachable : random.below(20);
    }
    const std::vector<int> routes = shortest_routes(distance);
    ASSERT_EQ(routes.size(), bit(stops));
    for (Mask chosen = 0; chosen < bit(stops); ++chosen) {
      ASSERT_EQ(routes[chosen], try_every_order(distance, stops, chosen));
    }
  }
}

}  // namespace
}  // namespace gavel::ref
