#include <map>
#include <set>

#include <gmock/gmock.h>

#include "generators/graphs.hpp"
#include "generators/mazes.hpp"
#include "generators/strings.hpp"

namespace gavel::gen {
namespace {

using ::testing::ElementsAre;

bool is_in_one_piece(const Maze& maze) {
  const std::vector<Cell> floor = cells_of(maze, kFloor);
  return floor_around(maze, floor.front()).size() == floor.size();
}

std::size_t passages_in(const Maze& maze) {
  std::size_t count = 0;
  for (const Cell cell : cells_of(maze, kFloor)) {
    count += holds(maze, {cell.row + 1, cell.column}, kFloor) ? 1 : 0;
    count += holds(maze, {cell.row, cell.column + 1}, kFloor) ? 1 : 0;
  }
  return count;
}

int depth_of(const Parents& parents) {
  std::vector<int> depths(parents.size());
  for (const auto& [parent, child] : edges_of(parents)) depths[child] = depths[parent] + 1;
  return *std::max_element(depths.begin(), depths.end());
}

TEST(Random, SeedZeroIsThePublishedSplitMix64Sequence) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4);
  EXPECT_EQ(seed_of("a"), 0xaf63dc4c8601ec8c);
}

TEST(Random, DrawsCoverTheirRangeEvenly) {
  Random random(1);
  std::map<std::int64_t, int> counts;
  for (int draw = 0; draw < 5000; ++draw) ++counts[random.between(-2, 2)];
  ASSERT_EQ(counts.size(), 5);
  for (const auto& [value, count] : counts) EXPECT_NEAR(count, 1000, 120) << value;
  EXPECT_NE(random.between(INT64_MIN, INT64_MAX), random.between(INT64_MIN, INT64_MAX));
}

TEST(Random, SkewedDrawsReachEveryMagnitude) {
  Random random(2);
  std::set<std::size_t> lengths;
  for (int draw = 0; draw < 2000; ++draw) {
    lengths.insert(std::to_string(random.skewed(1, 999'999'999)).size());
  }
  EXPECT_THAT(lengths, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST(Random, DistinctNumbersAndPartitionsKeepTheirPromises) {
  Random random(3);
  for (const std::int64_t most : {104, 500, 1'000'000}) {
    const std::vector<std::int64_t> chosen = random.distinct(100, 5, most);
    const std::set<std::int64_t> different(chosen.begin(), chosen.end());
    EXPECT_EQ(different.size(), 100);
    EXPECT_TRUE(*different.begin() >= 5 && *different.rbegin() <= most);
  }
  const std::vector<std::int64_t> parts = random.partition(100, 7, 3);
  EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), std::int64_t{0}), 100);
  EXPECT_GE(*std::min_element(parts.begin(), parts.end()), 3);
}

TEST(Mazes, EveryShapeIsWhatItSaysAtEverySize) {
  Random random(4);
  for (int rows = 1; rows <= 9; ++rows) {
    for (int columns = 1; columns <= 9; ++columns) {
      for (const Maze& maze : {perfect_maze(random, rows, columns), spiral_maze(rows, columns),
                               snake_maze(rows, columns)}) {
        EXPECT_TRUE(is_in_one_piece(maze)) << to_text(maze);
        EXPECT_EQ(passages_in(maze) + 1, cells_of(maze, kFloor).size()) << to_text(maze);
      }
      EXPECT_TRUE(is_in_one_piece(stairs_maze(rows, columns)));
      EXPECT_TRUE(is_in_one_piece(rooms_maze(random, rows, columns, 2)));
      EXPECT_EQ(is_in_one_piece(sealed_maze(random, rows, columns)), rows < 3 && columns < 3);
    }
  }
  EXPECT_THAT(spiral_maze(5, 5), ElementsAre(".....", "####.", "...#.", ".###.", "....."));
}

TEST(Mazes, SymbolsTakeWallsOnlyWhenTheFloorRunsOut) {
  Random random(5);
  Maze maze = {"#.#"};
  place(random, maze, "SE");
  EXPECT_THAT(to_text(maze, '*'), ::testing::AnyOf("ES*\n", "*SE\n"));
}

TEST(Trees, ShapesHaveTheirDepths) {
  Random random(6);
  EXPECT_EQ(depth_of(path_tree(100)), 99);
  EXPECT_EQ(depth_of(star_tree(100)), 1);
  EXPECT_EQ(depth_of(binary_tree(100)), 6);
  EXPECT_EQ(depth_of(broom_tree(100)), 51);
  EXPECT_NEAR(depth_of(caterpillar_tree(random, 100)), 50, 1);
  EXPECT_GE(depth_of(deep_tree(random, 100, 4)), 25);
  EXPECT_LE(depth_of(random_tree(random, 100)), 15);
}

TEST(Graphs, AreSimpleAtEveryDensity) {
  Random random(7);
  for (int count = 9; count <= 45; ++count) {
    for (const auto& edges :
         {connected_graph(random, 10, count), acyclic_graph(random, 10, count)}) {
      std::set<Edge> different;
      for (const auto& [from, to] : edges) {
        if (from != to) different.insert(std::minmax(from, to));
      }
      EXPECT_EQ(different.size(), count);
    }
  }
}

TEST(Strings, HaveTheirPatterns) {
  Random random(8);
  EXPECT_EQ(periodic_string(7, "abc"), "abcabca");
  EXPECT_EQ(fibonacci_string(10, 'a', 'b'), "abaababaab");
  const std::string text = palindrome(random, 21, "abc");
  EXPECT_EQ(text, std::string(text.rbegin(), text.rend()));
}

}  // namespace
}  // namespace gavel::gen
