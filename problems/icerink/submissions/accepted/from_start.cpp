// Breadth-first search over the cells where the skater rests, then back along the pushes.

#include <cstdio>
#include <vector>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

struct Push {
  int from = ref::kNoCell;
  char letter = 0;
};

int glide(const ref::Grid& rink, int cell, ref::Direction direction) {
  while (rink.step(cell, direction) != ref::kNoCell) cell = rink.step(cell, direction);
  return cell;
}

/// For each cell, the last push of a shortest way to rest there.
std::vector<Push> last_pushes(const ref::Grid& rink) {
  std::vector<Push> last(rink.size());
  std::vector<int> queue = {rink.find('@')};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const ref::Direction direction : ref::kDirections) {
      const int end = glide(rink, queue[head], direction);
      if (rink[end] == '@' || last[end].from != ref::kNoCell) continue;
      last[end] = {queue[head], direction.letter};
      queue.push_back(end);
    }
  }
  return last;
}

void print_way(const std::vector<Push>& last, int cell) {
  if (last[cell].from == ref::kNoCell) return;
  print_way(last, last[cell].from);
  std::putchar(last[cell].letter);
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int();
    const int columns = ref::read_int();
    const ref::Grid rink = ref::Grid::read(rows, columns);
    const std::vector<Push> last = last_pushes(rink);
    const int mark = rink.find('X');
    print_way(last, mark);
    std::puts(last[mark].from == ref::kNoCell ? "impossible" : "");
  }
}
