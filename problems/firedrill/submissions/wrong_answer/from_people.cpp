// Mistake: searches from the people to the exits, which finds when every exit has been used.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  const int rows = ref::read_int(), columns = ref::read_int();
  const ref::Grid office = ref::Grid::read(rows, columns);
  int last = 0;
  const std::vector<int> seconds = ref::distances_from(office, office.find_all('P'));
  for (const int exit : office.find_all('X')) last = seconds[exit] > last ? seconds[exit] : last;
  std::printf(last == ref::kUnreachable ? "trapped\n" : "%d\n", last);
}
