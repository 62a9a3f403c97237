// Mistake: takes the first number for the height and the second for the width.

#include <algorithm>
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

/// The fewest steps between each two of `cells`, by their places in that list.
std::vector<std::vector<int>> distances_between(const Grid& grid, const std::vector<int>& cells) {
  std::vector<std::vector<int>> table;
  for (const int from : cells) {
    const std::vector<int> distance = distances_from(grid, {from});
    table.emplace_back();
    for (const int to : cells) table.back().push_back(distance[to]);
  }
  return table;
}

/// For each set of jewels, the shortest route from the start through all of them to the exit.
/// `distance` is a table over the jewels, then the start, then the exit.
std::vector<int> shortest_routes(const std::vector<std::vector<int>>& distance) {
  const int jewels = distance.size() - 2, start = jewels, exit = jewels + 1;
  // ending[bag][last]: the shortest way from the start through `bag` that ends at `last`.
  std::vector<std::vector<int>> ending(bit(jewels), std::vector<int>(jewels + 1, kUnreachable));
  ending[0][start] = 0;
  std::vector<int> routes(bit(jewels), kUnreachable);
  for (Mask bag = 0; bag < bit(jewels); ++bag) {
    for (int last = 0; last <= start; ++last) {
      const int length = ending[bag][last];
      if (length == kUnreachable) continue;
      routes[bag] = std::min(routes[bag], length + distance[last][exit]);
      for (int next = 0; next < jewels; ++next) {
        if (has(bag, next)) continue;
        int& best = ending[bag | bit(next)][next];
        best = std::min(best, length + distance[last][next]);
      }
    }
  }
  return routes;
}

int best_score(const Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<int> marks;
  for (int jewel = 0; jewel < std::ssize(values); ++jewel) marks.push_back(maze.find('A' + jewel));
  marks.insert(marks.end(), {maze.find('@'), maze.find('<')});
  const auto routes = shortest_routes(distances_between(maze, marks));
  int best = -1;
  for (Mask bag = 0; bag < routes.size(); ++bag) {
    if (routes[bag] <= limit && sum_over(bag, values) > best) best = sum_over(bag, values);
  }
  return best;
}

int main() {
  for (int number = 1, cases = read_int(); number <= cases; ++number) {
    const int width = read_int(), height = read_int(), limit = read_int();
    std::vector<int> values(read_int());
    for (int& value : values) value = read_int();
    const int best = best_score(read_grid(width, height), values, limit);
    std::printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    std::printf(best < 0 ? "Impossible\n" : "The best score is %d.\n", best);
  }
}
