// Breadth-first search over (cell, kinds held), with jumps between portals as free moves.

#include "reference/state_bfs.hpp"

#include <cstdio>
#include <optional>
#include <vector>

namespace ref = gavel::ref;

constexpr int kKinds = 5;

std::optional<int> least_time(const ref::Grid& maze, int needed) {
  const std::vector<int> portals = maze.find_all('$');
  ref::StateBfs search(maze.size(), kKinds, {maze.find('S'), 0});
  while (const auto state = search.next()) {
    if (maze[state->cell] == 'E' && ref::count(state->mask) >= needed) return search.time();
    if (maze[state->cell] == '$') {
      for (const int portal : portals) search.free_move({portal, state->mask});
    }
    for (const int cell : maze.neighbours(state->cell)) {
      search.step({cell, state->mask | ref::bit_of(maze[cell], '0', '4')});
    }
  }
  return std::nullopt;
}

int main() {
  const int cases = ref::read_int();
  for (int index = 0; index < cases; ++index) {
    const int rows = ref::read_int();
    const int columns = ref::read_int();
    const int needed = ref::read_int();
    if (const auto time = least_time(ref::Grid::read(rows, columns), needed)) {
      std::printf("%d\n", *time);
    } else {
      std::puts("oop!");
    }
  }
}
