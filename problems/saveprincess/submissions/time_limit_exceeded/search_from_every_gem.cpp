// Mistake: searches the whole maze from every gem, although any cell may hold one.

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace ref = gavel::ref;

std::vector<int> times_from(const ref::Grid& maze, const std::vector<int>& to_portal, int source) {
  std::vector<int> times = ref::distances_from(maze, {source});
  for (int cell = 0; cell < maze.size(); ++cell) {
    const int by_portal = to_portal[source] + to_portal[cell];
    if (by_portal < times[cell]) times[cell] = by_portal;
  }
  return times;
}

int least_time(const ref::Grid& maze, int kinds) {
  const std::vector<int> to_portal = ref::distances_from(maze, maze.find_all('$'));
  const int princess = maze.find('E');
  // times[held][cell]: when we can stand on the cell, having fetched the kinds `held`.
  std::vector<std::vector<int>> times(32, std::vector<int>(maze.size(), ref::kUnreachable));
  times[0] = times_from(maze, to_portal, maze.find('S'));
  int best = ref::kUnreachable;
  for (ref::Mask held = 1; held < 32; ++held) {
    for (int gem = 0; gem < maze.size(); ++gem) {
      const ref::Mask kind = ref::bit_of(maze[gem], '0', '4');
      if ((held & kind) == 0) continue;
      const std::vector<int> onward = times_from(maze, to_portal, gem);
      for (int cell = 0; cell < maze.size(); ++cell) {
        const int time = times[held ^ kind][gem] + onward[cell];
        if (time < times[held][cell]) times[held][cell] = time;
      }
    }
    if (ref::count(held) >= kinds && times[held][princess] < best) best = times[held][princess];
  }
  return best == ref::kUnreachable ? -1 : best;
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int(), kinds = ref::read_int();
    const int time = least_time(ref::Grid::read(rows, columns), kinds);
    std::printf(time < 0 ? "oop!\n" : "%d\n", time);
  }
}
