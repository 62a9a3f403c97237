#include <array>

#include "generators/graphs.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

gen::EdgeRules edge_rules(const Graph& graph) {
  return {.loops = !graph.no_loops,
          .parallel = !graph.simple,
          .backward = graph.directed && !graph.acyclic};
}

/// Adds one edge out of each of the nodes first..end-1: along a tree, into a cycle of the last
/// ones.
void add_tree_into_cycle(gen::Random& random, int first, int end, int cycle,
                         const std::string& shape, std::vector<gen::Edge>& edges) {
  const int root = end - cycle;
  for (int node = root; node < end; ++node)
    edges.emplace_back(node, node + 1 < end ? node + 1 : root);
  for (const auto& [parent, child] : gen::edges_of(make_parents(random, root - first + 1, shape))) {
    edges.emplace_back(root - child, root - parent);
  }
}

/// One edge out of each node.
std::vector<gen::Edge> edges_without_sinks(gen::Random& random, const Graph& graph, int nodes,
                                           const std::string& shape) {
  const int shortest = !graph.no_loops ? 1 : graph.simple && !graph.directed ? 3 : 2;
  const bool is_tree = shape == "path" || shape == "star";
  const bool in_one_piece = graph.connected || is_tree || shape == "cycle" ||
                            (shape != "short_cycles" && random.chance(1, 3));
  std::vector<gen::Edge> edges;
  for (int first = 0; first < nodes;) {
    const int left = nodes - first;
    const int largest = shape == "short_cycles" ? std::min(left, shortest + 1) : left;
    auto size = in_one_piece ? left : static_cast<int>(random.skewed(shortest, largest));
    if (left - size < shortest) size = left;
    auto cycle = static_cast<int>(random.skewed(shortest, size));
    if (shape == "cycle") cycle = size;
    if (is_tree || shape == "short_cycles") cycle = shortest;
    add_tree_into_cycle(random, first, first + size, cycle, is_tree ? shape : "", edges);
    first += size;
  }
  for (auto& [from, to] : edges) {
    if (!graph.directed && from > to) std::swap(from, to);
  }
  return edges;
}

}  // namespace

gen::Parents make_parents(gen::Random& random, int nodes, std::string shape) {
  constexpr std::array kShapes = {"random", "random", "random",      "deep",   "deep",
                                  "path",   "star",   "caterpillar", "binary", "broom"};
  if (shape.empty()) shape = random.pick(kShapes);
  if (shape == "deep") return gen::deep_tree(random, nodes, 4);
  if (shape == "path") return gen::path_tree(nodes);
  if (shape == "star") return gen::star_tree(nodes);
  if (shape == "caterpillar") return gen::caterpillar_tree(random, nodes);
  if (shape == "binary") return gen::binary_tree(nodes);
  if (shape == "broom") return gen::broom_tree(nodes);
  return gen::random_tree(random, nodes);
}

Interval possible_edges(const Graph& graph, Int nodes) {
  if (nodes <= 0 || nodes > INT32_MAX) return {0, 0};
  const Int least = graph.no_sinks ? nodes : graph.connected ? nodes - 1 : 0;
  if (graph.acyclic && !graph.directed) return {least, nodes - 1};
  return {least, gen::most_edges(static_cast<int>(nodes), edge_rules(graph))};
}

std::vector<WeightedEdge> make_laid_out_edges(gen::Random& random, const Graph& graph, int nodes,
                                              Int count, const std::string& layout,
                                              const Interval& weights) {
  const auto wanted = static_cast<std::size_t>(count);
  std::vector<WeightedEdge> edges = lay_out_graph(random, graph, layout, nodes, wanted, weights);
  const bool is_weighted = !edges.empty() && edges[0].weight;
  std::vector<gen::Edge> all;
  for (const auto& [ends, weight] : edges) {
    all.push_back(graph.directed ? ends : gen::Edge(std::minmax(ends.first, ends.second)));
  }
  gen::add_random_edges(random, nodes, static_cast<std::int64_t>(wanted), edge_rules(graph), all);
  for (std::size_t index = edges.size(); index < wanted; ++index) {
    edges.push_back({all[index], is_weighted ? std::optional(weights.most) : std::nullopt});
  }

  if (layout == "chain_backwards") std::ranges::reverse(edges);
  if (layout.starts_with("chain") || nodes < 3) return edges;
  random.shuffle(edges);
  // The first and the last node keep their labels, and so do all where edges must lead upwards.
  if ((graph.directed && graph.acyclic) || random.chance(1, 2)) return edges;
  std::vector<int> labels = random.permutation(nodes - 2, 1);
  labels.insert(labels.begin(), 0);
  labels.push_back(nodes - 1);
  for (auto& [ends, weight] : edges) ends = {labels[ends.first], labels[ends.second]};
  return edges;
}

std::vector<gen::Edge> make_edges(gen::Random& random, const Graph& graph, int nodes, Int count,
                                  const std::string& shape) {
  if (count == 0) return {};
  const auto edge_count = static_cast<std::int64_t>(count);
  std::vector<gen::Edge> edges;
  const bool forest = graph.acyclic && !graph.directed;
  if (graph.no_sinks) {
    edges = edges_without_sinks(random, graph, nodes, shape);
  } else if (graph.connected || forest || shape == "path" || shape == "star" ||
             (shape.empty() && random.chance(1, 2))) {
    edges = gen::edges_of(make_parents(random, nodes, shape));
    if (std::ssize(edges) > edge_count) {
      if (shape != "path") random.shuffle(edges);
      edges.resize(edge_count);
    }
  }

  gen::EdgeRules rules = edge_rules(graph);
  const gen::EdgeRules forward = {.parallel = rules.parallel};
  const bool dag = shape == "dag" || (shape.empty() && random.chance(1, 4));
  if (dag && !graph.no_sinks && edge_count <= gen::most_edges(nodes, forward)) rules = forward;
  gen::add_random_edges(random, nodes, edge_count, rules, edges);

  // Unscrambled, a path runs from the first node to the last, which many problems ask about.
  if (random.chance(3, 4)) gen::scramble(random, nodes, edges, graph.directed);
  return edges;
}

}  // namespace gavel::spec
