// One layer of times for each set of kinds: when can we stand on a cell, having fetched that set?
// A layer starts from the gems of its kinds, at the times of the layers with one kind less.

#include <cstdio>
#include <vector>

constexpr int kNever = 1'000'000'000;

struct Castle {
  int needed = 0;
  int stride = 0;  // A ring of walls surrounds the map.
  std::vector<char> map;
  std::vector<int> portals;
  int start = 0;
  int princess = 0;
};

Castle read_castle() {
  Castle castle;
  int rows = 0, columns = 0;
  std::scanf("%d %d %d", &rows, &columns, &castle.needed);
  castle.stride = columns + 2;
  castle.map.assign((rows + 2) * castle.stride, '#');
  for (int row = 1; row <= rows; ++row) {
    for (int column = 1; column <= columns; ++column) {
      const int cell = row * castle.stride + column;
      std::scanf(" %c", &castle.map[cell]);
      if (castle.map[cell] == 'S') castle.start = cell;
      if (castle.map[cell] == 'E') castle.princess = cell;
      if (castle.map[cell] == '$') castle.portals.push_back(cell);
    }
  }
  return castle;
}

/// Dijkstra's method, with one bucket of cells for each time.
class Layer {
 public:
  explicit Layer(const Castle& castle) : castle_(castle), times_(castle.map.size(), kNever) {}

  void offer(int cell, int time) {
    if (castle_.map[cell] == '#' || time >= times_[cell]) return;
    times_[cell] = time;
    if (time >= std::ssize(newest_)) newest_.resize(time + 1, -1);
    entries_.push_back({cell, newest_[time]});
    newest_[time] = entries_.size() - 1;
    if (castle_.map[cell] != '$') return;
    for (const int portal : castle_.portals) offer(portal, time);
  }

  std::vector<int> spread() {
    for (int time = 0; time < std::ssize(newest_); ++time) {
      for (int entry = newest_[time]; entry >= 0; entry = entries_[entry].older) {
        const int cell = entries_[entry].cell;
        for (const int step : {-castle_.stride, -1, 1, castle_.stride})
          offer(cell + step, time + 1);
      }
    }
    return times_;
  }

 private:
  struct Entry {
    int cell;
    int older;  // The one before it in the same bucket, or -1.
  };

  const Castle& castle_;
  std::vector<int> times_;
  std::vector<int> newest_;
  std::vector<Entry> entries_;
};

int least_time(const Castle& castle) {
  std::vector<int> times[32];
  int best = kNever;
  for (int set = 0; set < 32; ++set) {
    if (__builtin_popcount(set) > castle.needed) continue;
    Layer layer(castle);
    if (set == 0) layer.offer(castle.start, 0);
    for (int cell = 0; cell < std::ssize(castle.map); ++cell) {
      const int kind = castle.map[cell] - '0';
      if (kind < 0 || kind > 4 || (set >> kind & 1) == 0) continue;
      layer.offer(cell, times[set ^ 1 << kind][cell]);
    }
    times[set] = layer.spread();
    const int arrival = times[set][castle.princess];
    if (__builtin_popcount(set) == castle.needed && arrival < best) best = arrival;
  }
  return best;
}

int main() {
  int cases = 0;
  std::scanf("%d", &cases);
  while (cases-- > 0) {
    const int time = least_time(read_castle());
    std::printf(time == kNever ? "oop!\n" : "%d\n", time);
  }
}
