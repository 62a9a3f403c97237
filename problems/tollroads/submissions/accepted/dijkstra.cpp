// Dijkstra's algorithm with a binary heap, in O(n + m log m).

#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

constexpr std::int64_t kNoRoute = std::numeric_limits<std::int64_t>::max();

struct Road {
  int to;
  int toll;
};

/// The least cost from `start` to each town, given the roads that leave each.
std::vector<std::int64_t> least_costs(const std::vector<std::vector<Road>>& roads, int start) {
  using Offer = std::pair<std::int64_t, int>;  // A cost, and the town that it reaches.
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  std::vector<std::int64_t> costs(roads.size(), kNoRoute);
  costs[start] = 0;
  offers.emplace(0, start);
  while (!offers.empty()) {
    const auto [cost, town] = offers.top();
    offers.pop();
    // A better offer has settled this town already, and its roads must be read only once.
    if (cost > costs[town]) continue;
    for (const Road& road : roads[town]) {
      if (cost + road.toll < costs[road.to]) {
        costs[road.to] = cost + road.toll;
        offers.emplace(costs[road.to], road.to);
      }
    }
  }
  return costs;
}

int main() {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  int towns = 0;
  int road_count = 0;
  std::cin >> towns >> road_count;
  std::vector<std::vector<Road>> roads(towns + 1);
  for (int i = 0; i < road_count; ++i) {
    int from = 0;
    int to = 0;
    int toll = 0;
    std::cin >> from >> to >> toll;
    roads[from].push_back({to, toll});
    roads[to].push_back({from, toll});
  }
  const std::int64_t cost = least_costs(roads, 1)[towns];
  std::cout << (cost == kNoRoute ? -1 : cost) << '\n';
}
