// Mistake: says "trapped" for any floor that is cut off, even with nobody on it.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  const int rows = ref::read_int(), columns = ref::read_int();
  const ref::Grid office = ref::Grid::read(rows, columns);
  int last = 0;
  const std::vector<int> seconds = ref::distances_from(office, office.find_all('X'));
  for (int cell = 0; cell < office.size(); ++cell) {
    const bool cut_off = office.is_open(cell) && seconds[cell] == ref::kUnreachable;
    if ((cut_off || office[cell] == 'P') && seconds[cell] > last) last = seconds[cell];
  }
  std::printf(last == ref::kUnreachable ? "trapped\n" : "%d\n", last);
}
