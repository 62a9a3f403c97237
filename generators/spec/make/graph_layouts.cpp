#include "generators/spec/make/graph_layouts.hpp"

#include "generators/spec/make/draw.hpp"

namespace gavel::spec {
namespace {

using WeightedEdges = std::vector<WeightedEdge>;

/// A lattice this narrow has long paths, and is still wide enough to mislead a queue.
constexpr int kLatticeWidth = 8;

int root_of(int nodes) {
  int root = 1;
  while (Int{root + 1} * (root + 1) <= nodes) ++root;
  return root;
}

WeightedEdges tree_edges(const gen::Parents& parents) {
  WeightedEdges edges;
  for (const gen::Edge& edge : gen::edges_of(parents)) edges.push_back({edge});
  return edges;
}

/// Each node is joined to its nearest successors, so there are very many long paths.
WeightedEdges band(int nodes, std::size_t count) {
  WeightedEdges edges;
  for (int step = 1; step < nodes && edges.size() < count; ++step) {
    for (int node = 0; node + step < nodes; ++node) edges.push_back({{node, node + step}});
  }
  return edges;
}

/// Squares that share corners: the number of shortest paths doubles at every third node.
WeightedEdges diamonds(int nodes) {
  WeightedEdges edges =
      tree_edges(gen::make_tree(nodes, [](int node) { return node - (node % 3 == 2 ? 2 : 1); }));
  for (int node = 3; node < nodes; node += 3) edges.push_back({{node - 2, node}});
  return edges;
}

/// The first nodes are joined to all others.
WeightedEdges hubs(int nodes, std::size_t count) {
  WeightedEdges edges;
  for (int hub = 0; hub < nodes && edges.size() < count; ++hub) {
    for (int node = hub + 1; node < nodes; ++node) edges.push_back({{hub, node}});
  }
  return edges;
}

/// Light edges across and random ones along, on which SPFA corrects each distance very often.
WeightedEdges lattice(gen::Random& random, int nodes, const Interval& weights) {
  const int width = std::min(kLatticeWidth, root_of(nodes));
  WeightedEdges edges;
  const auto across = [&](int node) { edges.push_back({{node - 1, node}, weights.nearest(1)}); };
  const auto along = [&](int node) {
    edges.push_back(
        {{node - width, node}, draw_uniform(random, {weights.nearest(1), weights.most})});
  };
  for (int node = 1; node < nodes; ++node) node < width ? across(node) : along(node);
  for (int node = width; node < nodes; ++node) {
    if (node % width != 0) across(node);
  }
  return edges;
}

/// Each node of a path offers one hub a shorter distance than the node before it, and the hub leads
/// to all other nodes. Dijkstra's algorithm without its check for stale entries, and SPFA, go
/// through the hub's edges once for each offer.
WeightedEdges funnel(int nodes, std::size_t count, const Interval& weights) {
  const Int light = std::max<Int>(weights.least, 1);
  const Int spare_edges = Int{count} - nodes + 2;
  const int hub = static_cast<int>(std::max<Int>(
      1, std::min({Int{nodes / 2}, spare_edges, (weights.most - light) / (light + 1)})));
  const auto offer = [&](int node) {
    return WeightedEdge{{node, hub}, light + (light + 1) * (hub - 1 - node)};
  };
  WeightedEdges edges;
  for (int node = 1; node < hub; ++node) edges.push_back({{node - 1, node}, light});
  edges.push_back(offer(hub - 1));
  for (int node = hub + 1; node < nodes; ++node) edges.push_back({{hub, node}, weights.most});
  for (int node = 0; node + 1 < hub; ++node) edges.push_back(offer(node));
  return edges;
}

/// Dense parts, which only single edges join, and only if the graph has to be connected.
WeightedEdges parts(gen::Random& random, int nodes, std::size_t count, bool connected) {
  const auto size = static_cast<int>(2 + random.skewed(0, std::max(0, nodes / 2 - 2)));
  WeightedEdges edges;
  for (int step = 1; step < size && edges.size() < count; ++step) {
    for (int node = 0; node + step < nodes; ++node) {
      const bool is_bridge = connected && step == 1;
      if (is_bridge || node / size == (node + step) / size) edges.push_back({{node, node + step}});
    }
  }
  return edges;
}

}  // namespace

std::vector<std::string> graph_layouts(const Graph& graph) {
  if (graph.no_sinks) return {};
  std::vector<std::string> layouts = {"chain", "chain_backwards", "hubs", "spider"};
  if (graph.acyclic && !graph.directed) return layouts;
  layouts.insert(layouts.end(), {"band", "diamonds", "lattice", "funnel", "parts"});
  if (!graph.acyclic) layouts.emplace_back("cycle");
  return layouts;
}

std::optional<Int> edges_of_layout(const std::string& layout, Int nodes) {
  if (layout == "chain" || layout == "chain_backwards" || layout == "spider") return nodes - 1;
  if (layout == "cycle") return nodes;
  if (layout == "diamonds") return nodes - 1 + (nodes - 1) / 3;
  if (layout == "funnel") return nodes - 2 + nodes / 2;
  if (layout == "lattice") return 2 * nodes - nodes / kLatticeWidth - kLatticeWidth - 1;
  return std::nullopt;
}

std::vector<WeightedEdge> lay_out_graph(gen::Random& random, const Graph& graph,
                                        const std::string& layout, int nodes, std::size_t count,
                                        const Interval& weights) {
  if (nodes < 2) return {};
  WeightedEdges edges;
  if (layout == "band") {
    edges = band(nodes, count);
  } else if (layout == "diamonds") {
    edges = diamonds(nodes);
  } else if (layout == "hubs") {
    edges = hubs(nodes, count);
  } else if (layout == "lattice") {
    edges = lattice(random, nodes, weights);
  } else if (layout == "funnel") {
    edges = funnel(nodes, count, weights);
  } else if (layout == "parts") {
    edges = parts(random, nodes, count, graph.connected);
  } else if (layout == "spider") {
    const int legs = root_of(nodes);
    edges = tree_edges(gen::make_tree(nodes, [&](int node) { return std::max(0, node - legs); }));
  } else {
    edges = tree_edges(gen::path_tree(nodes));
    if (layout == "cycle" && (nodes > 2 || graph.directed)) edges.push_back({{nodes - 1, 0}});
  }
  if (edges.size() > count) edges.resize(count);
  return edges;
}

}  // namespace gavel::spec
