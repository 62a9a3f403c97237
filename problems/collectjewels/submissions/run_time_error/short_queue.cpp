// Mistake: the queue has room for two million states, and the largest dungeons have more.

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
  short cell;
  short bag;
  int time;
};

std::vector<Walk> queue(2'000'000);

int best_score(const Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<bool> seen(maze.size() << values.size());
  std::size_t tail = 0;
  const auto visit = [&](int cell, int bag, int time) {
    if (time > limit || seen[bag * maze.size() + cell]) return;
    seen[bag * maze.size() + cell] = true;
    queue.at(tail++) = {static_cast<short>(cell), static_cast<short>(bag), time};
  };
  visit(maze.find('@'), 0, 0);
  int best = -1;
  for (std::size_t head = 0; head < tail; ++head) {
    const auto [cell, bag, time] = queue[head];
    if (maze[cell] == '<' && sum_over(bag, values) > best) best = sum_over(bag, values);
    for (const int next : maze.neighbours[cell]) {
      visit(next, bag | bit_of(maze[next], 'A', 'J'), time + 1);
    }
  }
  return best;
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
