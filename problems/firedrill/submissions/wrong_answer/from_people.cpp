// Mistake: searches from the people to the exits, which finds when every exit has been used.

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

int main() {
  const int rows = read_int(), columns = read_int();
  const Grid office = read_grid(rows, columns);
  int last = 0;
  const std::vector<int> seconds = distances_from(office, office.find_all('P'));
  for (const int exit : office.find_all('X')) last = seconds[exit] > last ? seconds[exit] : last;
  std::printf(last == kUnreachable ? "trapped\n" : "%d\n", last);
}
