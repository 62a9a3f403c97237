// Mistake: searches the whole maze from every gem, although any cell may hold one.

#include <bit>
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

std::vector<int> times_from(const Grid& maze, const std::vector<int>& to_portal, int source) {
  std::vector<int> times = distances_from(maze, {source});
  for (int cell = 0; cell < maze.size(); ++cell) {
    const int by_portal = to_portal[source] + to_portal[cell];
    if (by_portal < times[cell]) times[cell] = by_portal;
  }
  return times;
}

int least_time(const Grid& maze, int kinds) {
  const std::vector<int> to_portal = distances_from(maze, maze.find_all('$'));
  const int princess = maze.find('E');
  // times[held][cell]: when we can stand on the cell, having fetched the kinds `held`.
  std::vector<std::vector<int>> times(32, std::vector<int>(maze.size(), kUnreachable));
  times[0] = times_from(maze, to_portal, maze.find('S'));
  int best = kUnreachable;
  for (Mask held = 1; held < 32; ++held) {
    for (int gem = 0; gem < maze.size(); ++gem) {
      const Mask kind = bit_of(maze[gem], '0', '4');
      if ((held & kind) == 0) continue;
      const std::vector<int> onward = times_from(maze, to_portal, gem);
      for (int cell = 0; cell < maze.size(); ++cell) {
        const int time = times[held ^ kind][gem] + onward[cell];
        if (time < times[held][cell]) times[held][cell] = time;
      }
    }
    if (std::popcount(held) >= kinds && times[held][princess] < best) best = times[held][princess];
  }
  return best == kUnreachable ? -1 : best;
}

int main() {
  for (int cases = read_int(); cases > 0; --cases) {
    const int rows = read_int(), columns = read_int(), kinds = read_int();
    const int time = least_time(read_grid(rows, columns), kinds);
    std::printf(time < 0 ? "oop!\n" : "%d\n", time);
  }
}
