// Mistake: with a plain queue (SPFA), a town's cost may fall thousands of times.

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
  std::vector<bool> queued(n + 1);
  std::queue<int> queue;
  costs[1] = 0;
  for (queue.push(1); !queue.empty(); queue.pop()) {
    const int town = queue.front();
    queued[town] = false;
    for (const auto& [to, toll] : roads[town]) {
      if (costs[town] + toll >= costs[to]) continue;
      costs[to] = costs[town] + toll;
      if (!queued[to]) queue.push(to);
      queued[to] = true;
    }
  }
  std::printf("%lld\n", costs[n] == kInfinity ? -1 : costs[n]);
}
