// Mistake: searches the whole mine for each question, which is fast enough for two subtasks only.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  const int rows = ref::read_int(), columns = ref::read_int(), questions = ref::read_int();
  const ref::Grid mine = ref::Grid::read(rows, columns);
  for (int index = 0; index < questions; ++index) {
    int cells[3];
    for (int& cell : cells) {
      const int row = ref::read_int();
      cell = mine.cell_at(row - 1, ref::read_int() - 1);
    }
    const auto [from, to, fall] = cells;
    ref::Grid after = mine;
    after[fall] = '#';
    const bool way =
        after.is_open(from) && ref::distances_from(after, {from})[to] != ref::kUnreachable;
    std::puts(way ? "yes" : "no");
  }
}
