// Mistake: a stack in place of a queue finds a way, but not the shortest.

#include <string>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

std::string pushes(const ref::Grid& rink) {
  std::vector<bool> seen(rink.size());
  std::vector<std::pair<int, std::string>> stack = {{rink.find('@'), ""}};
  while (!stack.empty()) {
    const auto [cell, word] = stack.back();
    stack.pop_back();
    if (rink[cell] == 'X') return word;
    for (const ref::Direction direction : ref::kDirections) {
      int end = cell;
      while (rink.step(end, direction) != ref::kNoCell) end = rink.step(end, direction);
      if (!seen[end]) stack.emplace_back(end, word + direction.letter);
      seen[end] = true;
    }
  }
  return "impossible";
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int();
    std::puts(pushes(ref::Grid::read(rows, columns)).c_str());
  }
}
