// Mistake: never walks across the exit to come back later.

#include "reference/subset_dp.hpp"

namespace ref = gavel::ref;

int best_score(const ref::Grid& maze, const std::vector<int>& values, int limit) {
  std::vector<int> marks;
  for (int jewel = 0; jewel < std::ssize(values); ++jewel) marks.push_back(maze.find('A' + jewel));
  marks.insert(marks.end(), {maze.find('@'), maze.find('<')});
  ref::Grid blocked = maze;
  blocked[marks.back()] = '*';
  auto distance = ref::distances_between(blocked, marks);
  const std::vector<int> to_exit = ref::distances_from(maze, {marks.back()});
  for (std::size_t from = 0; from < marks.size(); ++from) {
    distance[from].back() = to_exit[marks[from]];
  }
  const auto routes = ref::shortest_routes(distance);
  int best = -1;
  for (ref::Mask bag = 0; bag < routes.size(); ++bag) {
    if (routes[bag] <= limit && ref::sum_over(bag, values) > best)
      best = ref::sum_over(bag, values);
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
