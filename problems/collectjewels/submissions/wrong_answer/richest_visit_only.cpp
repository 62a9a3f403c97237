// Mistake: comes back to a cell only with a richer bag than before, although a poorer bag may have
// better jewels left to take.

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace ref = gavel::ref;

struct Walk {
  int cell;
  int time;
  ref::Mask bag;
};

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<int> richest(maze.size(), -1);
  std::vector<Walk> queue = {{maze.find('@'), 0, 0}};
  for (std::size_t head = 0; head < queue.size() && queue[head].time < limit; ++head) {
    const Walk walk = queue[head];
    for (const int cell : maze.neighbours(walk.cell)) {
      const ref::Mask bag = walk.bag | ref::bit_of(maze[cell], 'A', 'J');
      if (ref::sum_over(bag, values) <= richest[cell]) continue;
      richest[cell] = ref::sum_over(bag, values);
      queue.push_back({cell, walk.time + 1, bag});
    }
  }
  return richest[maze.find('<')];
}

int main() {
  for (int number = 1, cases = ref::read_int(); number <= cases; ++number) {
    const int width = ref::read_int(), height = ref::read_int(), limit = ref::read_int();
    std::vector<int> values(ref::read_int());
    for (int& value : values) value = ref::read_int();
    const int best = best_score(ref::Grid::read(height, width, '*'), values, limit);
    std::printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    std::printf(best < 0 ? "Impossible\n" : "The best score is %d.\n", best);
  }
}
