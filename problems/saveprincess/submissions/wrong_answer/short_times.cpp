// Mistake: keeps the time in 16 bits, which the longest routes overflow.

#include "reference/state_bfs.hpp"

namespace ref = gavel::ref;

short least_time(const ref::Grid& maze, int kinds) {
  const std::vector<int> portals = maze.find_all('$');
  ref::StateBfs search(maze.size(), 5, {maze.find('S'), 0});
  while (const auto state = search.next()) {
    const auto [here, held] = *state;
    if (maze[here] == 'E' && ref::count(held) >= kinds) return search.time();
    if (maze[here] == '$') {
      for (const int portal : portals) search.free_move({portal, held});
    }
    for (const int cell : maze.neighbours(here)) {
      search.step({cell, held | ref::bit_of(maze[cell], '0', '4')});
    }
  }
  return -1;
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int(), kinds = ref::read_int();
    const int time = least_time(ref::Grid::read(rows, columns), kinds);
    std::printf(time < 0 ? "oop!\n" : "%d\n", time);
  }
}
