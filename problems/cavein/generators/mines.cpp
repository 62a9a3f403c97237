// mines SEED SHAPE ROWS COLUMNS QUESTIONS anywhere|shaft
// A random cave-in seldom matters, so most are close to one end of the journey.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

gen::Maze shaped(gen::Random& random, const std::string& shape, int rows, int columns) {
  if (shape == "sparse") return gen::scattered_maze(random, rows, columns, 1);
  if (shape == "rubble") return gen::scattered_maze(random, rows, columns, 33);
  if (shape == "tree") return gen::perfect_maze(random, rows, columns);
  if (shape == "stairs") return gen::stairs_maze(rows, columns);
  gen::Maze loops = gen::perfect_maze(random, rows, columns);
  for (const gen::Cell cell : gen::cells_of(loops, gen::kWall)) {
    if (random.chance(1, 30)) loops[cell.row][cell.column] = gen::kFloor;
  }
  return loops;
}

gen::Cell stroll(gen::Random& random, const gen::Maze& mine, gen::Cell here) {
  for (auto steps = random.skewed(4, 80); steps > 0; --steps) {
    const gen::Cell step = random.pick(gen::kSteps);
    const gen::Cell next = {here.row + step.row, here.column + step.column};
    if (gen::holds(mine, next, gen::kFloor)) here = next;
  }
  return here;
}

int main(int argc, char** argv) {
  if (argc != 7) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  const int rows = std::stoi(argv[3]);
  const int columns = std::stoi(argv[4]);
  const int questions = std::stoi(argv[5]);
  const bool from_shaft = std::string(argv[6]) == "shaft";
  gen::Maze mine = shaped(random, argv[2], rows, columns);
  // The shaft must lead somewhere.
  if (from_shaft && std::string(argv[2]) == "rubble") mine[0].assign(columns, gen::kFloor);
  std::printf("%d %d %d\n%s", rows, columns, questions, gen::to_text(mine).c_str());

  const std::vector<gen::Cell> tunnels = gen::cells_of(mine, gen::kFloor);
  const auto any_cell = [&] {
    if (random.chance(19, 20)) return random.pick(tunnels);
    const int cell = random.below(rows * columns);
    return gen::Cell{cell / columns, cell % columns};
  };
  for (int index = 0; index < questions; ++index) {
    const gen::Cell fall = any_cell();
    gen::Cell from = random.chance(1, 3) ? stroll(random, mine, fall) : any_cell();
    const gen::Cell to = random.chance(2, 3) ? stroll(random, mine, fall) : any_cell();
    if (from_shaft) from = {0, 0};
    std::printf("%d %d %d %d %d %d\n", from.row + 1, from.column + 1, to.row + 1, to.column + 1,
                fall.row + 1, fall.column + 1);
  }
}
