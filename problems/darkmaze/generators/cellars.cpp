// cellars SEED island|hall|corridor: a cellar of the largest size.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

constexpr int kSide = 30;
constexpr int kLast = kSide - 1;

int main(int argc, char** argv) {
  if (argc != 3) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  const std::string kind = argv[2];
  gen::Maze maze =
      kind == "corridor" ? gen::stairs_maze(kSide, kSide) : gen::open_maze(kSide, kSide);
  if (kind == "island") {
    maze[kLast][0] = '@';
    maze[kSide / 2][kSide / 2] = 'X';
  } else {
    maze[kLast][kLast] = 'X';
    maze[kLast][kLast - 1] = maze[kLast - 1][kLast] = gen::kWall;
    gen::place(random, maze, "@");
  }
  std::printf("%d %d\n%s", kSide, kSide, gen::to_text(maze).c_str());
}
