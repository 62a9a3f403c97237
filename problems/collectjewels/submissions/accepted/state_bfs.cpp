// Breadth-first search over (cell, jewels held).

#include "reference/state_bfs.hpp"

#include <cstdio>
#include <vector>

namespace ref = gavel::ref;

/// -1 if the exit cannot be reached in time.
int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  int best = -1;
  ref::StateBfs search(maze.size(), values.size(), {maze.find('@'), 0});
  while (const auto state = search.next()) {
    if (search.time() > limit) break;
    if (maze[state->cell] == '<') {
      const int score = ref::sum_over(state->mask, values);
      if (score > best) best = score;
      if (ref::count(state->mask) == std::ssize(values)) break;  // Nothing is left to take.
    }
    for (const int cell : maze.neighbours(state->cell)) {
      search.step({cell, state->mask | ref::bit_of(maze[cell], 'A', 'J')});
    }
  }
  return best;
}

int main() {
  const int cases = ref::read_int();
  for (int number = 1; number <= cases; ++number) {
    const int width = ref::read_int();
    const int height = ref::read_int();
    const int limit = ref::read_int();
    std::vector<int> values(ref::read_int());
    for (int& value : values) value = ref::read_int();
    const int best = best_score(ref::Grid::read(height, width, '*'), values, limit);

    if (number > 1) std::puts("");
    std::printf("Case %d:\n", number);
    if (best < 0) {
      std::puts("Impossible");
    } else {
      std::printf("The best score is %d.\n", best);
    }
  }
}
