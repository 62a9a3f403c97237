// Breadth-first search over (cell, keys on the ring). Taking and dropping keys are free moves.

#include "reference/state_bfs.hpp"

#include <cstdio>
#include <optional>

namespace ref = gavel::ref;

constexpr int kColours = 6;

std::optional<int> least_time(const ref::Grid& hotel, int room) {
  ref::StateBfs search(hotel.size(), kColours, {hotel.find('@'), 0});
  while (const auto state = search.next()) {
    const auto [here, ring] = *state;
    if (hotel[here] == 'X') return search.time();
    if (ref::count(ring) < room)
      search.free_move({here, ring | ref::bit_of(hotel[here], 'a', 'f')});
    for (int key = 0; key < kColours; ++key) search.free_move({here, ring & ~ref::bit(key)});
    for (const int cell : hotel.neighbours(here)) {
      const ref::Mask lock = ref::bit_of(hotel[cell], 'A', 'F');
      if ((ring & lock) == lock) search.step({cell, ring});
    }
  }
  return std::nullopt;
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int();
    const int columns = ref::read_int();
    const int room = ref::read_int();
    if (const auto time = least_time(ref::Grid::read(rows, columns), room)) {
      std::printf("%d\n", *time);
    } else {
      std::puts("impossible");
    }
  }
}
