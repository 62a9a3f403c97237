// Mistake: keeps the time in 16 bits, which the longest routes overflow.

#include <bit>
#include <cstdio>
#include <deque>
#include <iostream>
#include <optional>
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

/// Where the walker is, and what it holds.
struct State {
  int cell;
  Mask mask;
};

/// Breadth-first search. The caller takes states out in order of time, and says where each leads.
class StateBfs {
 public:
  StateBfs(int cells, int bits, State start) : cells_(cells), visited_(cells << bits) {
    queue_.push_back({start, 0});
  }

  std::optional<State> next() {
    while (!queue_.empty()) {
      const auto [state, time] = queue_.front();
      queue_.pop_front();
      if (visited_[index(state)]) continue;
      visited_[index(state)] = true;
      time_ = time;
      return state;
    }
    return std::nullopt;
  }

  /// The least time to reach the state that `next` gave last.
  int time() const { return time_; }
  void step(State target) {
    if (!visited_[index(target)]) queue_.push_back({target, time_ + 1});
  }
  void free_move(State target) {
    if (!visited_[index(target)]) queue_.push_front({target, time_});
  }

 private:
  int index(State state) const { return state.mask * cells_ + state.cell; }

  int cells_;
  std::vector<bool> visited_;
  std::deque<std::pair<State, int>> queue_;
  int time_ = 0;
};

short least_time(const Grid& maze, int kinds) {
  const std::vector<int> portals = maze.find_all('$');
  StateBfs search(maze.size(), 5, {maze.find('S'), 0});
  while (const auto state = search.next()) {
    const auto [here, held] = *state;
    if (maze[here] == 'E' && std::popcount(held) >= kinds) return search.time();
    if (maze[here] == '$') {
      for (const int portal : portals) search.free_move({portal, held});
    }
    for (const int cell : maze.neighbours[here]) {
      search.step({cell, held | bit_of(maze[cell], '0', '4')});
    }
  }
  return -1;
}

int main() {
  for (int cases = read_int(); cases > 0; --cases) {
    const int rows = read_int(), columns = read_int(), kinds = read_int();
    const int time = least_time(read_grid(rows, columns), kinds);
    std::printf(time < 0 ? "oop!\n" : "%d\n", time);
  }
}
