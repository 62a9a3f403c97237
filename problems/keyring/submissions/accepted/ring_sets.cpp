// All 64 rings at once: each cell has one word whose bit r says whether the porter can be there
// with ring r by now. Every second, the bits that are new spread to the neighbours.

#include <cstdint>
#include <cstdio>
#include <vector>

using Rings = std::uint64_t;

constexpr int kStride = 42;  // A ring of walls surrounds the map.

/// The rings that hold each key.
constexpr Rings kHolding[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                              0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};

/// What `rings` can become by stepping on `symbol`. Keys need be thrown away only at hooks.
Rings enter(char symbol, Rings rings, Rings fitting) {
  if (symbol == '#') return 0;
  if (symbol >= 'A' && symbol <= 'F') return rings & kHolding[symbol - 'A'];
  if (symbol < 'a' || symbol > 'f') return rings;
  for (int key = 0; key < 6; ++key) rings |= (rings & kHolding[key]) >> (1 << key);
  const int key = symbol - 'a';
  return (rings | (rings & ~kHolding[key]) << (1 << key)) & fitting;
}

int least_time(const std::vector<char>& map, int start, int room) {
  Rings fitting = 0;
  for (int ring = 0; ring < 64; ++ring) {
    if (__builtin_popcount(ring) <= room) fitting |= Rings{1} << ring;
  }
  std::vector<Rings> seen(map.size());
  std::vector<std::pair<int, Rings>> wave = {{start, 1}};
  for (int time = 0; !wave.empty(); ++time) {
    std::vector<std::pair<int, Rings>> next_wave;
    for (const auto& [cell, rings] : wave) {
      if (map[cell] == 'X') return time;
      for (const int next : {cell - kStride, cell - 1, cell + 1, cell + kStride}) {
        const Rings fresh = enter(map[next], rings, fitting) & ~seen[next];
        seen[next] |= fresh;
        if (fresh != 0) next_wave.emplace_back(next, fresh);
      }
    }
    wave.swap(next_wave);
  }
  return -1;
}

int main() {
  int cases = 0;
  std::scanf("%d", &cases);
  while (cases-- > 0) {
    int rows = 0, columns = 0, room = 0, start = 0;
    std::scanf("%d %d %d", &rows, &columns, &room);
    std::vector<char> map(kStride * kStride, '#');
    for (int row = 1; row <= rows; ++row) {
      for (int cell = row * kStride + 1; cell <= row * kStride + columns; ++cell) {
        std::scanf(" %c", &map[cell]);
        if (map[cell] == '@') start = cell;
      }
    }
    const int time = least_time(map, start, room);
    std::printf(time < 0 ? "impossible\n" : "%d\n", time);
  }
}
