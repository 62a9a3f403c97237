#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace gavel::spec {

/// Disjoint sets of nodes.
class Components {
 public:
  explicit Components(int nodes) : leader_(nodes) { std::iota(leader_.begin(), leader_.end(), 0); }

  int find(int node) {
    while (leader_[node] != node) node = leader_[node] = leader_[leader_[node]];
    return node;
  }
  /// False if they were together already.
  bool join(std::pair<int, int> edge) {
    const int first = find(edge.first);
    const int second = find(edge.second);
    leader_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

 private:
  std::vector<int> leader_;
};

}  // namespace gavel::spec
