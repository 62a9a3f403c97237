// Mistake: takes the search tree for the mine, as if no loop could lead around a cave-in.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

constexpr int kCells = 400 * 400;

int root[kCells], first[kCells], last[kCells], entered;

void explore(const ref::Grid& mine, int cell, int part) {
  root[cell] = part;
  first[cell] = ++entered;
  for (const int next : mine.neighbours(cell)) {
    if (first[next] == 0) explore(mine, next, part);
  }
  last[cell] = entered;
}

bool is_below(int cell, int top) { return first[top] <= first[cell] && first[cell] <= last[top]; }

int main() {
  const int rows = ref::read_int(), columns = ref::read_int(), questions = ref::read_int();
  const ref::Grid mine = ref::Grid::read(rows, columns);
  for (const int cell : mine.find_all('.')) {
    if (first[cell] == 0) explore(mine, cell, cell + 1);
  }
  const auto read_cell = [&] {
    const int row = ref::read_int();
    return mine.cell_at(row - 1, ref::read_int() - 1);
  };
  for (int index = 0; index < questions; ++index) {
    const int from = read_cell(), to = read_cell(), fall = read_cell();
    bool way = root[from] != 0 && root[from] == root[to] && from != fall && to != fall;
    for (const int next : mine.neighbours(fall)) {
      if (is_below(next, fall) && is_below(from, next) != is_below(to, next)) way = false;
    }
    std::puts(way ? "yes" : "no");
  }
}
