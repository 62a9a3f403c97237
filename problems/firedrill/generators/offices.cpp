// offices SEED SHAPE ROWS COLUMNS PEOPLE EXITS

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

gen::Maze shaped(gen::Random& random, const std::string& shape, int rows, int columns) {
  if (shape == "scattered") return gen::scattered_maze(random, rows, columns, 28);
  if (shape == "sealed") return gen::sealed_maze(random, rows, columns);
  if (shape == "rooms") return gen::rooms_maze(random, rows, columns, 5);
  if (shape == "perfect") return gen::perfect_maze(random, rows, columns);
  if (shape == "stairs") return gen::stairs_maze(rows, columns);
  return gen::open_maze(rows, columns);
}

int main(int argc, char** argv) {
  if (argc != 7) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  const std::string shape = argv[2];
  gen::Maze maze = shaped(random, shape, std::stoi(argv[3]), std::stoi(argv[4]));
  std::string symbols = std::string(std::stoi(argv[5]), 'P') + std::string(std::stoi(argv[6]), 'X');
  if (shape == "stairs") {
    maze[0][0] = symbols.back();
    symbols.pop_back();
  }
  gen::place(random, maze, symbols);
  std::printf("%s %s\n%s", argv[3], argv[4], gen::to_text(maze).c_str());
}
