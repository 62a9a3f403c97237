// Mistake: always goes for the most value per step that still leaves time to get out.

#include "reference/subset_dp.hpp"

namespace ref = gavel::ref;

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<int> marks;
  for (int jewel = 0; jewel < std::ssize(values); ++jewel) marks.push_back(maze.find('A' + jewel));
  marks.insert(marks.end(), {maze.find('@'), maze.find('<')});
  const auto distance = ref::distances_between(maze, marks);
  const int jewels = values.size(), exit = jewels + 1;
  if (distance[jewels][exit] > limit) return -1;
  ref::Mask bag = 0;
  for (int here = jewels;;) {
    const auto gain = [&](int jewel) { return 1.0 * values[jewel] / distance[here][jewel]; };
    int choice = -1;
    for (int jewel = 0; jewel < jewels; ++jewel) {
      if (ref::has(bag, jewel) || distance[here][jewel] + distance[jewel][exit] > limit) continue;
      if (choice < 0 || gain(jewel) > gain(choice)) choice = jewel;
    }
    if (choice < 0) return ref::sum_over(bag, values);
    bag |= ref::bit(choice);
    limit -= distance[here][choice];
    here = choice;
  }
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
