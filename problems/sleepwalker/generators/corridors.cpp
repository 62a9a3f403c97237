// corridors SEED: five of the largest houses, each one long corridor with the bed at its end. Some
// lead out of a hall, which the sleepwalker keeps falling back into.

#include <cstdio>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

constexpr int kSide = 60;

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  const gen::Maze stairs = gen::stairs_maze(kSide, kSide);
  const gen::Maze snake = gen::snake_maze(kSide, kSide);
  std::vector<gen::Maze> houses = {stairs, snake, gen::spiral_maze(kSide, kSide), stairs, snake};
  for (const int index : {3, 4}) {
    const int hall_rows = random.between(10, 30);
    std::fill(houses[index].end() - hall_rows, houses[index].end(),
              std::string(kSide, gen::kFloor));
  }
  std::printf("%zu\n", houses.size());
  for (gen::Maze& house : houses) {
    house[0][0] = 'X';
    const gen::Cell start = gen::cells_of(house, gen::kFloor).back();
    house[start.row][start.column] = '@';
    std::printf("%d %d\n%s", kSide, kSide, gen::to_text(house).c_str());
  }
}
