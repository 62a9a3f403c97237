// Distances between the marked cells, then dynamic programming over sets of jewels.

#include <cstdio>
#include <vector>

constexpr int kFar = 100'000'000;
constexpr int kSide = 52;  // A ring of walls surrounds the map.

struct Dungeon {
  int limit = 0;
  std::vector<int> values;
  std::vector<bool> open = std::vector<bool>(kSide * kSide);
  std::vector<int> jewels;
  int start = 0;
  int exit = 0;
};

Dungeon read_dungeon() {
  Dungeon dungeon;
  int width = 0, height = 0, jewels = 0;
  std::scanf("%d %d %d %d", &width, &height, &dungeon.limit, &jewels);
  dungeon.values.resize(jewels);
  dungeon.jewels.resize(jewels);
  for (int& value : dungeon.values) std::scanf("%d", &value);
  for (int row = 1; row <= height; ++row) {
    for (int cell = row * kSide + 1; cell <= row * kSide + width; ++cell) {
      char symbol = 0;
      std::scanf(" %c", &symbol);
      dungeon.open[cell] = symbol != '*';
      if (symbol == '@') dungeon.start = cell;
      if (symbol == '<') dungeon.exit = cell;
      if (symbol >= 'A' && symbol <= 'J') dungeon.jewels[symbol - 'A'] = cell;
    }
  }
  return dungeon;
}

std::vector<int> distances(const Dungeon& dungeon, int source) {
  std::vector<int> steps(dungeon.open.size(), kFar);
  std::vector<int> queue = {source};
  steps[source] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int cell = queue[head];
    for (const int next : {cell - kSide, cell - 1, cell + 1, cell + kSide}) {
      if (!dungeon.open[next] || steps[next] != kFar) continue;
      steps[next] = steps[cell] + 1;
      queue.push_back(next);
    }
  }
  return steps;
}

int best_score(const Dungeon& dungeon) {
  if (distances(dungeon, dungeon.start)[dungeon.exit] > dungeon.limit) return -1;
  const int jewels = dungeon.jewels.size();
  std::vector<std::vector<int>> from;
  for (const int cell : dungeon.jewels) from.push_back(distances(dungeon, cell));

  // walk[set][last]: the shortest walk from the start that takes `set`, and `last` of it last.
  std::vector<std::vector<int>> walk(1 << jewels, std::vector<int>(jewels, kFar));
  std::vector<int> worth(1 << jewels);
  int best = 0;
  for (int set = 1; set < 1 << jewels; ++set) {
    for (int last = 0; last < jewels; ++last) {
      if ((set >> last & 1) == 0) continue;
      const int rest = set ^ 1 << last;
      worth[set] = worth[rest] + dungeon.values[last];
      int& length = walk[set][last];
      if (rest == 0) length = from[last][dungeon.start];
      for (int before = 0; before < jewels; ++before) {
        const int through = walk[rest][before] + from[last][dungeon.jewels[before]];
        if (through < length) length = through;
      }
      if (length + from[last][dungeon.exit] <= dungeon.limit && worth[set] > best)
        best = worth[set];
    }
  }
  return best;
}

int main() {
  int cases = 0;
  std::scanf("%d", &cases);
  for (int number = 1; number <= cases; ++number) {
    const int best = best_score(read_dungeon());
    std::printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    std::printf(best < 0 ? "Impossible\n" : "The best score is %d.\n", best);
  }
}
