#pragma once

#include <vector>

#include "reference/input.hpp"

namespace gavel::ref {

/// In place of a cell: off the grid, or not found.
inline constexpr int kNoCell = -1;
/// In place of a distance. Two of them can be added without overflow.
inline constexpr int kUnreachable = 1'000'000'000;

struct Direction {
  int rows;
  int columns;
  char letter;
};

inline constexpr Direction kDirections[] = {{-1, 0, 'N'}, {0, 1, 'E'}, {1, 0, 'S'}, {0, -1, 'W'}};

/// Up to four cells, for a range-based `for`.
class Neighbours {
 public:
  void add(int cell) { cells_[size_++] = cell; }
  int size() const { return size_; }
  const int* begin() const { return cells_; }
  const int* end() const { return cells_ + size_; }

 private:
  int cells_[4] = {};
  int size_ = 0;
};

/// A maze of characters. A cell is its number in reading order, so that it can index a vector.
/// Everything off the grid counts as a wall.
class Grid {
 public:
  /// From rows of equal length, such as a `std::vector<std::string>`.
  template <typename Rows>
  explicit Grid(const Rows& rows, char wall = '#') : Grid(rows.size(), rows[0].size(), wall) {
    for (int cell = 0; cell < size(); ++cell) symbols_[cell] = rows[row(cell)][column(cell)];
  }

  /// From standard input.
  static Grid read(int rows, int columns, char wall = '#') {
    Grid grid(rows, columns, wall);
    for (char& symbol : grid.symbols_) symbol = read_symbol();
    return grid;
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int size() const { return rows_ * columns_; }

  /// Rows and columns count from 0. `kNoCell` if the place is off the grid.
  int cell_at(int row, int column) const {
    const bool inside = row >= 0 && row < rows_ && column >= 0 && column < columns_;
    return inside ? row * columns_ + column : kNoCell;
  }
  int row(int cell) const { return cell / columns_; }
  int column(int cell) const { return cell % columns_; }

  char operator[](int cell) const { return symbols_[cell]; }
  char& operator[](int cell) { return symbols_[cell]; }
  bool is_open(int cell) const { return cell != kNoCell && symbols_[cell] != wall_; }

  /// The first cell that holds `symbol`, or `kNoCell`.
  int find(char symbol) const {
    const std::vector<int> cells = find_all(symbol);
    return cells.empty() ? kNoCell : cells.front();
  }

  std::vector<int> find_all(char symbol) const {
    std::vector<int> cells;
    for (int cell = 0; cell < size(); ++cell) {
      if (symbols_[cell] == symbol) cells.push_back(cell);
    }
    return cells;
  }

  /// The cell one step away, or `kNoCell` if a wall is there.
  int step(int cell, Direction direction) const {
    const int next = cell_at(row(cell) + direction.rows, column(cell) + direction.columns);
    return is_open(next) ? next : kNoCell;
  }

  /// The open cells one step away, in the order of `kDirections`.
  Neighbours neighbours(int cell) const {
    const int across = column(cell);
    Neighbours open;
    if (cell >= columns_ && is_open(cell - columns_)) open.add(cell - columns_);
    if (across + 1 < columns_ && is_open(cell + 1)) open.add(cell + 1);
    if (cell + columns_ < size() && is_open(cell + columns_)) open.add(cell + columns_);
    if (across > 0 && is_open(cell - 1)) open.add(cell - 1);
    return open;
  }

 private:
  Grid(int rows, int columns, char wall)
      : rows_(rows), columns_(columns), wall_(wall), symbols_(size()) {}

  int rows_;
  int columns_;
  char wall_;
  std::vector<char> symbols_;
};

/// For each cell, the fewest steps from the nearest of `sources`, or `kUnreachable`.
inline std::vector<int> distances_from(const Grid& grid, const std::vector<int>& sources) {
  std::vector<int> distance(grid.size(), kUnreachable);
  std::vector<int> queue = sources;
  for (const int cell : sources) distance[cell] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int cell = queue[head];
    for (const int next : grid.neighbours(cell)) {
      if (distance[next] != kUnreachable) continue;
      distance[next] = distance[cell] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

/// The fewest steps between each two of `cells`, by their places in that list.
inline std::vector<std::vector<int>> distances_between(const Grid& grid,
                                                       const std::vector<int>& cells) {
  std::vector<std::vector<int>> table;
  for (const int from : cells) {
    const std::vector<int> distance = distances_from(grid, {from});
    table.emplace_back();
    for (const int to : cells) table.back().push_back(distance[to]);
  }
  return table;
}

}  // namespace gavel::ref
