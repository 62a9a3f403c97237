// Mistake: tries every order of the jewels, and searches the maze afresh for each leg of each.

#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

constexpr int kUnreachable = 1'000'000'000;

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

int sum_over(Mask bag, const std::vector<int>& values) {
  int sum = 0;
  for (int jewel = 0; bag >> jewel != 0; ++jewel) {
    if (has(bag, jewel)) sum += values[jewel];
  }
  return sum;
}

/// For each cell, the fewest steps from the nearest of `sources`.
std::vector<int> distances_from(const Grid& grid, const std::vector<int>& sources) {
  std::vector<int> distance(grid.size(), kUnreachable);
  std::vector<int> queue = sources;
  for (const int cell : sources) distance[cell] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int cell = queue[head];
    for (const int next : grid.neighbours[cell]) {
      if (distance[next] != kUnreachable) continue;
      distance[next] = distance[cell] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

struct Heist {
  const Grid& maze;
  const std::vector<int>& values;
  int best = -1;

  void go_on(int cell, Mask bag, int time_left) {
    const std::vector<int> distance = distances_from(maze, {cell});
    if (distance[maze.find('<')] > time_left) return;
    if (sum_over(bag, values) > best) best = sum_over(bag, values);
    const int everything = sum_over(bit(values.size()) - 1, values);
    for (int jewel = 0; jewel < std::ssize(values) && best < everything; ++jewel) {
      const int next = maze.find('A' + jewel);
      if (has(bag, jewel) || distance[next] > time_left) continue;
      go_on(next, bag | bit(jewel), time_left - distance[next]);
    }
  }
};

int best_score(const Grid& maze, const std::vector<int>& values, int limit) {
  Heist heist = {maze, values};
  heist.go_on(maze.find('@'), 0, limit);
  return heist.best;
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
