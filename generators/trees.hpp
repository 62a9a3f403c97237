#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "generators/random.hpp"

namespace gavel::gen {

/// Between two nodes, which count from 0.
using Edge = std::pair<int, int>;

/// A tree on one or more nodes, as each node's parent. Node 0 is the root, with parent -1; every
/// other node comes after its parent.
using Parents = std::vector<int>;

template <typename ParentOf>
Parents make_tree(int nodes, ParentOf parent_of) {
  Parents parents(nodes, -1);
  for (int node = 1; node < nodes; ++node) parents[node] = static_cast<int>(parent_of(node));
  return parents;
}

/// Each node hangs from any earlier one, so the depth is logarithmic.
inline Parents random_tree(Random& random, int nodes) {
  return make_tree(nodes, [&](int node) { return random.below(node); });
}

/// Each node hangs from one of the `reach` nodes before it: deep, with many short branches.
inline Parents deep_tree(Random& random, int nodes, int reach) {
  return make_tree(nodes,
                   [&](int node) { return random.between(std::max(0, node - reach), node - 1); });
}

inline Parents path_tree(int nodes) {
  return make_tree(nodes, [](int node) { return node - 1; });
}

inline Parents star_tree(int nodes) {
  return make_tree(nodes, [](int) { return 0; });
}

inline Parents binary_tree(int nodes) {
  return make_tree(nodes, [](int node) { return (node - 1) / 2; });
}

/// Half of the nodes form a path, and the others are leaves on it.
inline Parents caterpillar_tree(Random& random, int nodes) {
  const int spine = (nodes + 1) / 2;
  return make_tree(
      nodes, [&](int node) { return node < spine ? node - 1 : random.between(0, spine - 1); });
}

/// Half of the nodes form a path, and the others are leaves at its end.
inline Parents broom_tree(int nodes) {
  return make_tree(nodes, [&](int node) { return std::min(node - 1, nodes / 2); });
}

/// From parent to child, in the order of the children.
inline std::vector<Edge> edges_of(const Parents& parents) {
  std::vector<Edge> edges;
  for (int node = 1; node < std::ssize(parents); ++node) edges.emplace_back(parents[node], node);
  return edges;
}

/// Hides how a graph was built: relabels the nodes, reorders the edges and, unless they are
/// directed, turns half of them round.
inline void scramble(Random& random, int nodes, std::vector<Edge>& edges, bool directed = false) {
  const std::vector<int> labels = random.permutation(nodes);
  for (auto& [from, to] : edges) {
    from = labels[from];
    to = labels[to];
    if (!directed && random.chance(1, 2)) std::swap(from, to);
  }
  random.shuffle(edges);
}

}  // namespace gavel::gen
