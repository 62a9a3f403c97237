// Mistake: eliminates in `float`, whose seven digits do not survive a long corridor.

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

/// The matrix is symmetric, so upper[row][offset] holds only its entries (row, row + offset).
float expected_time(const Grid& house, int columns, const std::vector<int>& to_bed) {
  const int size = house.size(), reach = columns;
  std::vector<std::vector<float>> upper(size + reach, std::vector<float>(reach + 1));
  std::vector<float> time(size + reach);
  const auto is_unknown = [&](int cell) { return 0 < to_bed[cell] && to_bed[cell] < size; };
  for (int cell = 0; cell < size; ++cell) {
    if (!is_unknown(cell)) continue;
    std::vector<float>& pivot = upper[cell];
    time[cell] += 4;
    for (const int next : house.neighbours[cell]) {
      pivot[0] += 1;
      if (next > cell && is_unknown(next)) pivot[next - cell] -= 1;
    }
    for (int down = 1; down <= reach; ++down) {
      const float factor = pivot[down] / pivot[0];
      for (int at = down; at <= reach; ++at) upper[cell + down][at - down] -= factor * pivot[at];
      time[cell + down] -= factor * time[cell];
    }
  }
  for (int cell = size - 1; cell >= 0; --cell) {
    if (!is_unknown(cell)) continue;
    for (int at = 1; at <= reach; ++at) time[cell] -= upper[cell][at] * time[cell + at];
    time[cell] /= upper[cell][0];
  }
  return time[house.find('@')];
}

int main() {
  for (int cases = read_int(); cases > 0; --cases) {
    const int rows = read_int(), columns = read_int();
    const Grid house = read_grid(rows, columns);
    const std::vector<int> to_bed = distances_from(house, house.find_all('X'));
    const bool cut_off = to_bed[house.find('@')] == kUnreachable;
    std::printf(cut_off ? "never\n" : "%.9f\n", expected_time(house, columns, to_bed));
  }
}
