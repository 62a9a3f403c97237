// Mistake: never walks across the exit to come back later.

#include "reference/state_bfs.hpp"

namespace ref = gavel::ref;

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  ref::StateBfs search(maze.size(), values.size(), {maze.find('@'), 0});
  int best = -1;
  for (auto state = search.next(); state && search.time() <= limit; state = search.next()) {
    if (maze[state->cell] != '<') {
      for (const int cell : maze.neighbours(state->cell)) {
        search.step({cell, state->mask | ref::bit_of(maze[cell], 'A', 'J')});
      }
    } else if (ref::sum_over(state->mask, values) > best) {
      best = ref::sum_over(state->mask, values);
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
