// Mistake: gliding across the mark counts as stopping on it.

#include <string>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

std::string pushes(const ref::Grid& rink) {
  std::vector<std::string> word(rink.size());
  std::vector<int> queue = {rink.find('@')};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int cell = queue[head];
    for (const ref::Direction direction : ref::kDirections) {
      int end = cell;
      for (int next = cell; next != ref::kNoCell; next = rink.step(next, direction)) {
        if (rink[next] == 'X') return word[cell] + direction.letter;
        end = next;
      }
      if (rink[end] == '@' || !word[end].empty()) continue;
      word[end] = word[cell] + direction.letter;
      queue.push_back(end);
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
