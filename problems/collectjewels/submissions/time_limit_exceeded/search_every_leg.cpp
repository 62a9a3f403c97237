// Mistake: tries every order of the jewels, and searches the maze afresh for each leg of each.

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace ref = gavel::ref;

struct Heist {
  const ref::Grid& maze;
  const std::vector<int>& values;
  int best = -1;

  void go_on(int cell, ref::Mask bag, int time_left) {
    const std::vector<int> distance = ref::distances_from(maze, {cell});
    if (distance[maze.find('<')] > time_left) return;
    if (ref::sum_over(bag, values) > best) best = ref::sum_over(bag, values);
    const int everything = ref::sum_over(ref::bit(values.size()) - 1, values);
    for (int jewel = 0; jewel < std::ssize(values) && best < everything; ++jewel) {
      const int next = maze.find('A' + jewel);
      if (ref::has(bag, jewel) || distance[next] > time_left) continue;
      go_on(next, bag | ref::bit(jewel), time_left - distance[next]);
    }
  }
};

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  Heist heist = {maze, values};
  heist.go_on(maze.find('@'), 0, limit);
  return heist.best;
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
