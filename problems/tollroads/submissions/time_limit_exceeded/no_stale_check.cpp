// Mistake: a town's roads are read again for each of its outdated entries in the heap.

#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

constexpr long long kInfinity = 1LL << 60;

int main() {
  int n = 0, m = 0;
  std::scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
  while (m-- > 0) {
    int u = 0, v = 0, toll = 0;
    std::scanf("%d %d %d", &u, &v, &toll);
    roads[u].emplace_back(v, toll);
    roads[v].emplace_back(u, toll);
  }
  std::vector<long long> costs(n + 1, kInfinity);
  std::priority_queue<std::pair<long long, int>> heap;
  costs[1] = 0;
  heap.emplace(0, 1);
  while (!heap.empty()) {
    const int town = heap.top().second;
    heap.pop();
    for (const auto& [to, toll] : roads[town]) {
      if (costs[town] + toll < costs[to]) {
        costs[to] = costs[town] + toll;
        heap.emplace(-costs[to], to);
      }
    }
  }
  std::printf("%lld\n", costs[n] == kInfinity ? -1 : costs[n]);
}
