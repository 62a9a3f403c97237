// Depth-first search that tries each cell once, wall or floor, and walks back the way it came.

#include <cstdio>
#include <cstdlib>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

constexpr int kReach = 30;

bool tried[2 * kReach + 1][2 * kReach + 1];

/// Whether the step was made. Ends the program on the stairs.
bool walk(ref::Direction direction) {
  std::printf("%c\n", direction.letter);
  std::fflush(stdout);
  char reply[8];
  if (std::scanf("%7s", reply) != 1 || reply[0] == 'e') std::exit(0);
  return reply[0] == 'f';
}

void explore(int row, int column) {
  for (int index = 0; index < 4; ++index) {
    const ref::Direction direction = ref::kDirections[index];
    bool& target = tried[row + direction.rows][column + direction.columns];
    if (target) continue;
    target = true;
    if (!walk(direction)) continue;
    explore(row + direction.rows, column + direction.columns);
    walk(ref::kDirections[(index + 2) % 4]);
  }
}

int main() {
  ref::read_int();
  ref::read_int();
  tried[kReach][kReach] = true;
  explore(kReach, kReach);
  std::puts("trapped");
}
