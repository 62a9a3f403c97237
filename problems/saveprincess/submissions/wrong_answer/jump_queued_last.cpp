// Mistake: a jump takes no time but joins the back of the queue, so that a later state can get to
// a cell before it.

#include <bit>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int read_int() {
  int value = 0;
  std::cin >> value;
  return value;
}

/// A cell is its number in reading order.
struct Grid {
  std::string symbols;
  std::vector<std::vector<int>> neighbours;  ///< For each cell, the open cells one step away.

  int size() const { return symbols.size(); }
  char operator[](int cell) const { return symbols[cell]; }
  int find(char symbol) const { return symbols.find(symbol); }
  std::vector<int> find_all(char symbol) const {
    std::vector<int> cells;
    for (int cell = 0; cell < size(); ++cell) {
      if (symbols[cell] == symbol) cells.push_back(cell);
    }
    return cells;
  }
};

Grid read_grid(int rows, int columns) {
  Grid grid;
  grid.symbols.resize(rows * columns);
  for (char& symbol : grid.symbols) std::cin >> symbol;
  grid.neighbours.resize(rows * columns);
  for (int cell = 0; cell < rows * columns; ++cell) {
    const auto join = [&](int next) {
      if (grid.symbols[next] != '#') grid.neighbours[cell].push_back(next);
    };
    if (cell >= columns) join(cell - columns);
    if (cell % columns < columns - 1) join(cell + 1);
    if (cell / columns < rows - 1) join(cell + columns);
    if (cell % columns > 0) join(cell - 1);
  }
  return grid;
}

/// A set: bit i says whether item i is in it.
using Mask = unsigned;

Mask bit(int item) { return Mask{1} << item; }

/// The set of `symbol` alone, among the symbols `first` to `last`; empty for any other symbol.
Mask bit_of(char symbol, char first, char last) {
  return symbol >= first && symbol <= last ? bit(symbol - first) : 0;
}

struct Walk {
  int cell;
  Mask held;
  int time;
};

int least_time(const Grid& maze, int kinds) {
  const std::vector<int> portals = maze.find_all('$');
  std::vector<bool> seen(maze.size() * 32);
  std::vector<Walk> queue = {{maze.find('S'), 0, 0}};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Walk walk = queue[head];
    if (maze[walk.cell] == 'E' && std::popcount(walk.held) >= kinds) return walk.time;
    const auto go_to = [&](int cell, int cost) {
      const Mask held = walk.held | bit_of(maze[cell], '0', '4');
      if (!seen[cell * 32 + held]) queue.push_back({cell, held, walk.time + cost});
      seen[cell * 32 + held] = true;
    };
    if (maze[walk.cell] == '$') {
      for (const int portal : portals) go_to(portal, 0);
    }
    for (const int cell : maze.neighbours[walk.cell]) go_to(cell, 1);
  }
  return -1;
}

int main() {
  for (int cases = read_int(); cases > 0; --cases) {
    const int rows = read_int(), columns = read_int(), kinds = read_int();
    const int time = least_time(read_grid(rows, columns), kinds);
    std::printf(time < 0 ? "oop!\n" : "%d\n", time);
  }
}
