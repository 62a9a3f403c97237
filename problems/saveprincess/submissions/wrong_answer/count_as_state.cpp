// Mistake: tells visits to a cell apart by how many kinds are held, not by which.

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace ref = gavel::ref;

struct Walk {
  int cell;
  ref::Mask held;
  int time;
};

int least_time(const ref::Grid& maze, int kinds) {
  const std::vector<int> portals = maze.find_all('$');
  std::vector<ref::Mask> counts_seen(maze.size());
  std::vector<Walk> queue;
  const auto visit = [&](int cell, ref::Mask held, int time) {
    held |= ref::bit_of(maze[cell], '0', '4');
    if (ref::has(counts_seen[cell], ref::count(held))) return;
    counts_seen[cell] |= ref::bit(ref::count(held));
    queue.push_back({cell, held, time});
  };
  visit(maze.find('S'), 0, 0);
  for (std::size_t head = 0; head < queue.size();) {
    const auto [here, held, time] = queue[head++];
    if (maze[here] == 'E' && ref::count(held) >= kinds) return time;
    for (const int cell : maze.neighbours(here)) {
      visit(cell, held, time + 1);
      if (maze[cell] != '$') continue;
      for (const int portal : portals) visit(portal, held, time + 1);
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
