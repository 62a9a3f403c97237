// Mistake: cannot walk past a hook without taking its key.

#include "reference/state_bfs.hpp"

namespace ref = gavel::ref;

int least_time(const ref::Grid& hotel, int room) {
  ref::StateBfs search(hotel.size(), 6, {hotel.find('@'), 0});
  while (const auto state = search.next()) {
    if (hotel[state->cell] == 'X') return search.time();
    for (const int cell : hotel.neighbours(state->cell)) {
      if ((ref::bit_of(hotel[cell], 'A', 'F') & ~state->mask) != 0) continue;
      const ref::Mask hook = ref::bit_of(hotel[cell], 'a', 'f');
      for (int dropped = 0; dropped <= 6; ++dropped) {
        const ref::Mask ring = (state->mask & ~ref::bit(dropped)) | hook;
        if (ref::count(ring) <= room) search.step({cell, ring});
      }
    }
  }
  return -1;
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int(), room = ref::read_int();
    const int time = least_time(ref::Grid::read(rows, columns), room);
    std::printf(time < 0 ? "impossible\n" : "%d\n", time);
  }
}
