// Mistake: a jump takes no time but joins the back of the queue, so that a later state can get to
// a cell before it.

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
  std::vector<bool> seen(maze.size() * 32);
  std::vector<Walk> queue = {{maze.find('S'), 0, 0}};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Walk walk = queue[head];
    if (maze[walk.cell] == 'E' && ref::count(walk.held) >= kinds) return walk.time;
    const auto go_to = [&](int cell, int cost) {
      const ref::Mask held = walk.held | ref::bit_of(maze[cell], '0', '4');
      if (!seen[cell * 32 + held]) queue.push_back({cell, held, walk.time + cost});
      seen[cell * 32 + held] = true;
    };
    if (maze[walk.cell] == '$') {
      for (const int portal : portals) go_to(portal, 0);
    }
    for (const int cell : maze.neighbours(walk.cell)) go_to(cell, 1);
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
