// Mistake: comes back to a cell only with a richer bag than before, although a poorer bag may have
// better jewels left to take.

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
};

Grid read_grid(int rows, int columns) {
  Grid grid;
  grid.symbols.resize(rows * columns);
  for (char& symbol : grid.symbols) std::cin >> symbol;
  grid.neighbours.resize(rows * columns);
  for (int cell = 0; cell < rows * columns; ++cell) {
    const auto join = [&](int next) {
      if (grid.symbols[next] != '*') grid.neighbours[cell].push_back(next);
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
bool has(Mask mask, int item) { return (mask & bit(item)) != 0; }

/// The set of `symbol` alone, among the symbols `first` to `last`; empty for any other symbol.
Mask bit_of(char symbol, char first, char last) {
  return symbol >= first && symbol <= last ? bit(symbol - first) : 0;
}

int sum_over(Mask bag, const std::vector<int>& values) {
  int sum = 0;
  for (int jewel = 0; bag >> jewel != 0; ++jewel) {
    if (has(bag, jewel)) sum += values[jewel];
  }
  return sum;
}

struct Walk {
  int cell;
  int time;
  Mask bag;
};

int best_score(const Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<int> richest(maze.size(), -1);
  std::vector<Walk> queue = {{maze.find('@'), 0, 0}};
  for (std::size_t head = 0; head < queue.size() && queue[head].time < limit; ++head) {
    const Walk walk = queue[head];
    for (const int cell : maze.neighbours[walk.cell]) {
      const Mask bag = walk.bag | bit_of(maze[cell], 'A', 'J');
      if (sum_over(bag, values) <= richest[cell]) continue;
      richest[cell] = sum_over(bag, values);
      queue.push_back({cell, walk.time + 1, bag});
    }
  }
  return richest[maze.find('<')];
}

int main() {
  for (int number = 1, cases = read_int(); number <= cases; ++number) {
    const int width = read_int(), height = read_int(), limit = read_int();
    std::vector<int> values(read_int());
    for (int& value : values) value = read_int();
    const int best = best_score(read_grid(height, width), values, limit);
    std::printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    std::printf(best < 0 ? "Impossible\n" : "The best score is %d.\n", best);
  }
}
