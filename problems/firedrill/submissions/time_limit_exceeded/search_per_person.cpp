// Mistake: one search for each person, and the office may be full of them.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  const int rows = ref::read_int(), columns = ref::read_int();
  const ref::Grid office = ref::Grid::read(rows, columns);
  int last = 0;
  const std::vector<int> exits = office.find_all('X');
  for (const int person : office.find_all('P')) {
    const std::vector<int> seconds = ref::distances_from(office, {person});
    int nearest = ref::kUnreachable;
    for (const int exit : exits) nearest = seconds[exit] < nearest ? seconds[exit] : nearest;
    if (nearest > last) last = nearest;
  }
  std::printf(last == ref::kUnreachable ? "trapped\n" : "%d\n", last);
}
