// castles SEED KIND LEAST MOST: ten cases with sides from LEAST to MOST.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

constexpr int kCases = 10;
constexpr int kKinds = 5;
constexpr int kMostPortals = 10;

struct Castle {
  gen::Maze maze;
  int needed = kKinds;
};

gen::Maze any_maze(gen::Random& random, int rows, int columns) {
  const int shape = random.below(10);
  if (shape == 0) return gen::open_maze(rows, columns);
  if (shape == 1) return gen::snake_maze(rows, columns);
  if (shape == 2) return gen::sealed_maze(random, rows, columns);
  if (shape == 3) return gen::rooms_maze(random, rows, columns, random.between(1, 8));
  if (shape == 4) return gen::perfect_maze(random, rows, columns);
  return gen::scattered_maze(random, rows, columns, random.between(5, 45));
}

/// Gems are scarce, so that the choice of kinds and of their order matters.
Castle mixed(gen::Random& random, int rows, int columns) {
  const int room = rows * columns - 2;
  const std::vector<int> portal_counts = {0, 0, 1, 2, 2, 3, 3, 4, 6, 9, kMostPortals};
  const int portals = std::min(random.pick(portal_counts), room * 2 / 3);
  const int gems = std::min<int>(random.between(1, 12), room - portals);
  const int kinds = std::min<int>(random.between(1, kKinds + 2), std::min(kKinds, gems));
  const std::vector<int> digits = random.permutation(kKinds, '0');

  std::string symbols = "SE" + std::string(portals, '$');
  for (int gem = 0; gem < gems; ++gem) {
    symbols += static_cast<char>(digits[gem < kinds ? gem : random.below(kinds)]);
  }
  Castle castle = {any_maze(random, rows, columns)};
  gen::place(random, castle.maze, symbols);
  castle.needed = random.chance(1, 2) ? kinds : random.between(1, std::min(kKinds, kinds + 1));
  return castle;
}

/// To the far end of the longest corridor and back.
Castle corridor(gen::Random& random, int side) {
  Castle castle = {gen::stairs_maze(side, side)};
  castle.maze[0][0] = 'S';
  castle.maze[side - 1][side - 1] = '4';
  if (random.chance(1, 2)) castle.maze[0][1] = 'E';
  gen::place(random, castle.maze, castle.maze[0][1] == 'E' ? "0123" : "0123E");
  return castle;
}

/// No walls but those around the princess, so that a search must run out of states.
Castle states(gen::Random& random, int side) {
  Castle castle = {gen::open_maze(side, side)};
  castle.maze[0][0] = 'E';
  castle.maze[0][1] = castle.maze[1][0] = gen::kWall;
  std::string symbols = "S01234" + std::string(kMostPortals, '$');
  if (random.chance(1, 2)) {
    // With the gems beside the start, all 32 sets spread at once and the queue is longest.
    castle.maze[side / 2].replace(side / 2, 10, "0.1.S$2.3.");
    castle.maze[side / 2 + 2][side / 2 + 4] = '4';
    symbols = std::string(kMostPortals - 1, '$');
  }
  gen::place(random, castle.maze, symbols);
  return castle;
}

/// Four kinds everywhere, and the fifth once, far from the start and the princess.
Castle gems(gen::Random& random, int side) {
  Castle castle = {gen::open_maze(side, side)};
  for (std::string& row : castle.maze) {
    for (char& cell : row) cell = '0' + random.below(kKinds - 1);
  }
  castle.maze[0][0] = 'S';
  castle.maze[random.between(1, side - 1)][0] = 'E';
  castle.maze[side - 1][side - 1] = '4';
  return castle;
}

Castle make(gen::Random& random, const std::string& kind, int least, int most) {
  if (kind == "corridor") return corridor(random, most);
  if (kind == "states") return states(random, most);
  if (kind == "gems") return gems(random, most);
  int rows = random.between(least, most);
  int columns = kind == "thin" ? random.between(2, 4) : random.between(least, most);
  if (random.chance(1, 2)) std::swap(rows, columns);
  return mixed(random, rows, columns);
}

int main(int argc, char** argv) {
  if (argc != 5) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  std::printf("%d\n", kCases);
  for (int index = 0; index < kCases; ++index) {
    const auto [maze, needed] = make(random, argv[2], std::stoi(argv[3]), std::stoi(argv[4]));
    std::printf("%zu %zu %d\n%s", maze.size(), maze[0].size(), needed, gen::to_text(maze).c_str());
  }
}
