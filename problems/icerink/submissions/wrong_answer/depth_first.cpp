// Mistake: a stack in place of a queue finds a way, but not the shortest.

#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int read_int() {
  int value = 0;
  std::cin >> value;
  return value;
}

struct Direction {
  int rows;
  int columns;
  char letter;
};

constexpr Direction kDirections[] = {{-1, 0, 'N'}, {0, 1, 'E'}, {1, 0, 'S'}, {0, -1, 'W'}};
constexpr int kNoCell = -1;

/// A cell is its number in reading order.
struct Grid {
  int rows;
  int columns;
  std::string symbols;

  int size() const { return symbols.size(); }
  char operator[](int cell) const { return symbols[cell]; }
  int find(char symbol) const { return symbols.find(symbol); }

  /// The cell one step away, or `kNoCell` if a wall or the edge is there.
  int step(int cell, Direction direction) const {
    const int row = cell / columns + direction.rows, column = cell % columns + direction.columns;
    if (row < 0 || row >= rows || column < 0 || column >= columns) return kNoCell;
    return symbols[row * columns + column] == '#' ? kNoCell : row * columns + column;
  }
};

Grid read_grid(int rows, int columns) {
  Grid grid = {rows, columns, std::string(rows * columns, ' ')};
  for (char& symbol : grid.symbols) std::cin >> symbol;
  return grid;
}

std::string pushes(const Grid& rink) {
  std::vector<bool> seen(rink.size());
  std::vector<std::pair<int, std::string>> stack = {{rink.find('@'), ""}};
  while (!stack.empty()) {
    const auto [cell, word] = stack.back();
    stack.pop_back();
    if (rink[cell] == 'X') return word;
    for (const Direction direction : kDirections) {
      int end = cell;
      while (rink.step(end, direction) != kNoCell) end = rink.step(end, direction);
      if (!seen[end]) stack.emplace_back(end, word + direction.letter);
      seen[end] = true;
    }
  }
  return "impossible";
}

int main() {
  for (int cases = read_int(); cases > 0; --cases) {
    const int rows = read_int(), columns = read_int();
    std::puts(pushes(read_grid(rows, columns)).c_str());
  }
}
