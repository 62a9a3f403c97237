#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "generators/trees.hpp"

namespace gavel::gen {

/// Which edges a graph may have.
struct EdgeRules {
  bool loops = false;
  bool parallel = false;  ///< The same edge more than once.
  /// Otherwise every edge leads from a lower node to a higher one, which suits an undirected graph
  /// and makes a directed one acyclic.
  bool backward = false;
};

/// How many edges the rules allow between `nodes` nodes.
inline std::int64_t most_edges(int nodes, EdgeRules rules) {
  const std::int64_t pairs = std::int64_t{nodes} * (nodes - 1) / (rules.backward ? 1 : 2);
  const std::int64_t different = pairs + (rules.loops ? nodes : 0);
  return rules.parallel && different > 0 ? INT64_MAX : different;
}

/// Adds random edges until there are `count`, at most `most_edges`, in time linear in `count`.
/// Start from the `edges_of` a tree for a connected graph.
inline void add_random_edges(Random& random, int nodes, std::int64_t count, EdgeRules rules,
                             std::vector<Edge>& edges) {
  assert(count <= most_edges(nodes, rules));
  std::unordered_set<std::int64_t> used;
  const auto claim = [&](Edge edge) {
    if (!rules.loops && edge.first == edge.second) return false;
    return rules.parallel || used.insert(std::int64_t{edge.first} * nodes + edge.second).second;
  };
  if (std::ssize(edges) >= count) return;
  if (!rules.parallel) used.reserve(count);
  for (const Edge& edge : edges) claim(edge);

  // Random tries would mostly hit edges that are there already.
  if (count > most_edges(nodes, rules) / 2) {
    std::vector<Edge> all;
    for (int from = 0; from < nodes; ++from) {
      for (int to = rules.backward ? 0 : from; to < nodes; ++to) all.emplace_back(from, to);
    }
    random.shuffle(all);
    for (const Edge& edge : all) {
      if (std::ssize(edges) < count && claim(edge)) edges.push_back(edge);
    }
  }
  while (std::ssize(edges) < count) {
    Edge edge;
    edge.first = static_cast<int>(random.below(nodes));
    edge.second = static_cast<int>(random.below(nodes));
    if (!rules.backward && edge.first > edge.second) std::swap(edge.first, edge.second);
    if (claim(edge)) edges.push_back(edge);
  }
}

/// A connected undirected graph without loops or parallel edges. `count` is at least `nodes` - 1.
inline std::vector<Edge> connected_graph(Random& random, int nodes, std::int64_t count) {
  std::vector<Edge> edges = edges_of(random_tree(random, nodes));
  add_random_edges(random, nodes, count, {}, edges);
  scramble(random, nodes, edges);
  return edges;
}

/// A directed graph without cycles or parallel edges.
inline std::vector<Edge> acyclic_graph(Random& random, int nodes, std::int64_t count) {
  std::vector<Edge> edges;
  add_random_edges(random, nodes, count, {}, edges);
  scramble(random, nodes, edges, true);
  return edges;
}

}  // namespace gavel::gen
