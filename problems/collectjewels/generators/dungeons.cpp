// dungeons SEED KIND LEAST MOST: ten cases with sides from LEAST to MOST.
// A random time limit hardly ever matters, so most limits here are the exact length of some best
// route, or one less.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"
#include "reference/subset_dp.hpp"

namespace gen = gavel::gen;
namespace ref = gavel::ref;

constexpr int kCases = 10;
constexpr int kMostJewels = 10;
constexpr int kMostTime = 1'000'000;
constexpr int kMostValue = 1'000'000;

struct Dungeon {
  gen::Maze maze;
  int jewels = kMostJewels;
  int limit = kMostTime;
};

/// The jewels, then the start, then the exit: the order that `shortest_routes` wants.
std::string symbols(int jewels) { return std::string("ABCDEFGHIJ", jewels) + "@<"; }

std::vector<int> route_lengths(const Dungeon& dungeon) {
  const ref::Grid grid(dungeon.maze);
  std::vector<int> cells;
  for (const char symbol : symbols(dungeon.jewels)) cells.push_back(grid.find(symbol));
  return ref::shortest_routes(ref::distances_between(grid, cells));
}

int binding_limit(gen::Random& random, const Dungeon& dungeon) {
  std::vector<int> lengths = route_lengths(dungeon);
  std::erase(lengths, ref::kUnreachable);
  if (lengths.empty() || random.chance(1, 8)) return kMostTime;
  std::sort(lengths.begin(), lengths.end());
  lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
  const int length = random.pick(lengths);
  return std::max(1, length - random.chance(1, 3));
}

gen::Maze any_maze(gen::Random& random, int rows, int columns) {
  switch (random.below(10)) {
    case 0:
      return gen::open_maze(rows, columns);
    case 1:
      return gen::perfect_maze(random, rows, columns);
    case 2:
      return gen::spiral_maze(rows, columns);
    case 3:
      return gen::rooms_maze(random, rows, columns, random.between(1, 6));
    case 4:
      return gen::sealed_maze(random, rows, columns);
    default:
      return gen::scattered_maze(random, rows, columns, random.between(5, 38));
  }
}

Dungeon mixed(gen::Random& random, int rows, int columns) {
  Dungeon dungeon = {any_maze(random, rows, columns)};
  const int room = std::min(kMostJewels, rows * columns - 2);
  dungeon.jewels = random.chance(1, 3) ? room : random.between(1, room);
  gen::place(random, dungeon.maze, symbols(dungeon.jewels));
  dungeon.limit = binding_limit(random, dungeon);
  return dungeon;
}

/// The start and the exit are at one end, and the last jewel at the other.
Dungeon corridor(gen::Random& random, int side) {
  Dungeon dungeon = {gen::stairs_maze(side, side)};
  dungeon.maze[0][0] = '@';
  dungeon.maze[0][1] = '<';
  dungeon.maze[side - 1][side - 1] = 'J';
  gen::place(random, dungeon.maze, "ABCDEFGHI");
  dungeon.limit = route_lengths(dungeon).back() - random.below(2);
  return dungeon;
}

/// No walls. The symbols lie in a square of side `spread` in the middle.
Dungeon hall(gen::Random& random, int side, int spread) {
  gen::Maze middle = gen::open_maze(spread, spread);
  gen::place(random, middle, symbols(kMostJewels));
  Dungeon dungeon = {gen::open_maze(side, side)};
  const int margin = (side - spread) / 2;
  for (int row = 0; row < spread; ++row) {
    dungeon.maze[margin + row].replace(margin, spread, middle[row]);
  }
  return dungeon;
}

/// A hall with one jewel walled into a corner, so that no search can stop at a full bag.
Dungeon hall_with_vault(gen::Random& random, int side) {
  Dungeon dungeon = hall(random, side, side - 4);
  const gen::Cell jewel = gen::cells_of(dungeon.maze, 'J').front();
  std::swap(dungeon.maze[jewel.row][jewel.column], dungeon.maze[0][0]);
  dungeon.maze[0][1] = dungeon.maze[1][0] = gen::kWall;
  return dungeon;
}

Dungeon make(gen::Random& random, const std::string& kind, int least, int most) {
  if (kind == "corridor") return corridor(random, most);
  if (kind == "frontier") return hall(random, most, 9);
  if (kind == "states") {
    return random.chance(1, 5) ? hall_with_vault(random, most) : hall(random, most, most);
  }
  if (kind == "orders") {
    Dungeon dungeon = hall(random, most, most);
    dungeon.limit = route_lengths(dungeon).back() - 1;
    return dungeon;
  }
  while (true) {
    int rows = random.between(least, most);
    int columns = kind == "thin" ? random.between(1, 3) : random.between(least, most);
    if (random.chance(1, 2)) std::swap(rows, columns);
    if (rows * columns >= 3) return mixed(random, rows, columns);
  }
}

void print(gen::Random& random, const Dungeon& dungeon) {
  // Zeros, ties and near ties each defeat some shortcut.
  const std::vector<std::pair<int, int>> ranges = {{0, 1},
                                                   {1, 1},
                                                   {1, 4},
                                                   {1, 100},
                                                   {0, kMostValue},
                                                   {0, kMostValue},
                                                   {kMostValue - 1, kMostValue}};
  const auto [least, most] = random.pick(ranges);
  std::printf("\n%zu %zu %d %d\n", dungeon.maze[0].size(), dungeon.maze.size(), dungeon.limit,
              dungeon.jewels);
  for (int jewel = 1; jewel <= dungeon.jewels; ++jewel) {
    const int value = random.between(least, most);
    std::printf("%d%c", value, jewel == dungeon.jewels ? '\n' : ' ');
  }
  std::fputs(gen::to_text(dungeon.maze, '*').c_str(), stdout);
}

int main(int argc, char** argv) {
  if (argc != 5) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  std::printf("%d\n", kCases);
  for (int index = 0; index < kCases; ++index) {
    print(random, make(random, argv[2], std::stoi(argv[3]), std::stoi(argv[4])));
  }
}
