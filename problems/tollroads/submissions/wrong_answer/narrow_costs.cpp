// Mistake: costs are kept in 32 bits.

#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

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
  std::vector<bool> settled(n + 1);
  std::priority_queue<std::pair<int, int>> heap;
  heap.emplace(0, 1);
  while (!heap.empty()) {
    const int cost = -heap.top().first, town = heap.top().second;
    heap.pop();
    if (town == n) {
      std::printf("%d\n", cost);
      return 0;
    }
    if (settled[town]) continue;
    settled[town] = true;
    for (const auto& [to, toll] : roads[town]) heap.emplace(-(cost + toll), to);
  }
  std::puts("-1");
}
