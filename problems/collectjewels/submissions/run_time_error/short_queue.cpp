// Mistake: the queue has room for two million states, and the largest dungeons have more.

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace ref = gavel::ref;

struct Walk {
  short cell;
  short bag;
  int time;
};

std::vector<Walk> queue(2'000'000);

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<bool> seen(maze.size() << values.size());
  std::size_t tail = 0;
  const auto visit = [&](int cell, int bag, int time) {
    if (time > limit || seen[bag * maze.size() + cell]) return;
    seen[bag * maze.size() + cell] = true;
    queue.at(tail++) = {static_cast<short>(cell), static_cast<short>(bag), time};
  };
  visit(maze.find('@'), 0, 0);
  int best = -1;
  for (std::size_t head = 0; head < tail; ++head) {
    const auto [cell, bag, time] = queue[head];
    if (maze[cell] == '<' && ref::sum_over(bag, values) > best) best = ref::sum_over(bag, values);
    for (const int next : maze.neighbours(cell)) {
      visit(next, bag | ref::bit_of(maze[next], 'A', 'J'), time + 1);
    }
  }
  return best;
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
