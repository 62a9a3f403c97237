// Mistake: the list of portals has room for ten, and is not emptied between cases.

#include "reference/state_bfs.hpp"

namespace ref = gavel::ref;

std::vector<int> portals(10);
int portal_count = 0;

int least_time(const ref::Grid& maze, int kinds) {
  for (const int cell : maze.find_all('$')) portals.at(portal_count++) = cell;
  ref::StateBfs search(maze.size(), 5, {maze.find('S'), 0});
  while (const auto state = search.next()) {
    const auto [here, held] = *state;
    if (maze[here] == 'E' && ref::count(held) >= kinds) return search.time();
    for (int index = 0; maze[here] == '$' && index < portal_count; ++index) {
      if (portals[index] < maze.size()) search.free_move({portals[index], held});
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
