// One breadth-first search, from all exits at once.

#include <cstdio>
#include <vector>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  const int rows = ref::read_int();
  const int columns = ref::read_int();
  const ref::Grid office = ref::Grid::read(rows, columns);
  const std::vector<int> seconds = ref::distances_from(office, office.find_all('X'));

  int last = 0;
  for (const int person : office.find_all('P')) {
    if (seconds[person] > last) last = seconds[person];
  }
  if (last == ref::kUnreachable) {
    std::puts("trapped");
  } else {
    std::printf("%d\n", last);
  }
}
