// Mistake: takes the search tree for the mine, as if no loop could lead around a cave-in.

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

constexpr int kCells = 400 * 400;

int root[kCells], first[kCells], last[kCells], entered;

void explore(const Grid& mine, int cell, int part) {
  root[cell] = part;
  first[cell] = ++entered;
  for (const int next : mine.neighbours[cell]) {
    if (first[next] == 0) explore(mine, next, part);
  }
  last[cell] = entered;
}

bool is_below(int cell, int top) { return first[top] <= first[cell] && first[cell] <= last[top]; }

int main() {
  const int rows = read_int(), columns = read_int(), questions = read_int();
  const Grid mine = read_grid(rows, columns);
  for (const int cell : mine.find_all('.')) {
    if (first[cell] == 0) explore(mine, cell, cell + 1);
  }
  const auto read_cell = [&] {
    const int row = read_int();
    return (row - 1) * columns + read_int() - 1;
  };
  for (int index = 0; index < questions; ++index) {
    const int from = read_cell(), to = read_cell(), fall = read_cell();
    bool way = root[from] != 0 && root[from] == root[to] && from != fall && to != fall;
    for (const int next : mine.neighbours[fall]) {
      if (is_below(next, fall) && is_below(from, next) != is_below(to, next)) way = false;
    }
    std::puts(way ? "yes" : "no");
  }
}
