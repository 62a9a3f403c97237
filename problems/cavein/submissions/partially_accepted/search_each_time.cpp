// Mistake: searches the whole mine for each question, which is fast enough for two subtasks only.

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

bool has_way(const Grid& mine, int from, int to, int fall) {
  if (mine.symbols[from] == '#' || from == fall || to == fall) return false;
  std::vector<bool> seen(mine.size());
  seen[from] = seen[fall] = true;
  std::vector<int> queue = {from};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const int next : mine.neighbours[queue[head]]) {
      if (!seen[next]) queue.push_back(next);
      seen[next] = true;
    }
  }
  return seen[to];
}

int main() {
  const int rows = read_int(), columns = read_int(), questions = read_int();
  const Grid mine = read_grid(rows, columns);
  for (int index = 0; index < questions; ++index) {
    int cells[3];
    for (int& cell : cells) {
      const int row = read_int();
      cell = (row - 1) * columns + read_int() - 1;
    }
    const auto [from, to, fall] = cells;
    std::puts(has_way(mine, from, to, fall) ? "yes" : "no");
  }
}
