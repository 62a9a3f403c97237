#pragma once

#include <vector>

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace gavel::ref {

/// For each set of stops, the length of the shortest route from the start through all of them, in
/// any order, to the finish; or `kUnreachable`.
///
/// `distance[from][to]` is a square table over n stops, then the start, then the finish. Its
/// entries are at most `kUnreachable`. It takes 2^n * n^2 steps (the Held-Karp method).
inline std::vector<int> shortest_routes(const std::vector<std::vector<int>>& distance) {
  const int stops = static_cast<int>(distance.size()) - 2;
  const int start = stops;
  const int finish = stops + 1;
  const auto lower = [](int& best, int length) { best = length < best ? length : best; };

  // ending[visited][last]: the shortest way from the start through `visited` that ends at `last`.
  std::vector<std::vector<int>> ending(bit(stops), std::vector<int>(stops + 1, kUnreachable));
  ending[0][start] = 0;
  std::vector<int> routes(bit(stops), kUnreachable);
  for (Mask visited = 0; visited < bit(stops); ++visited) {
    for (int last = 0; last <= start; ++last) {
      const int length = ending[visited][last];
      if (length == kUnreachable) continue;
      lower(routes[visited], length + distance[last][finish]);
      for (int next = 0; next < stops; ++next) {
        if (has(visited, next)) continue;
        lower(ending[visited | bit(next)][next], length + distance[last][next]);
      }
    }
  }
  return routes;
}

}  // namespace gavel::ref
