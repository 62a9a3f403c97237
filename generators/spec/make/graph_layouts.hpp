#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"
#include "generators/trees.hpp"

// Shapes of graphs that setters use against particular mistakes. In each, the first node is the
// natural start and the last node is far from it.

namespace gavel::spec {

/// The names of the layouts that suit this graph.
std::vector<std::string> graph_layouts(const Graph& graph);

/// The most edges that the layout has on so many nodes. Nothing if `layout` is no layout's name, or
/// if it takes any number.
std::optional<Int> edges_of_layout(const std::string& layout, Int nodes);

struct WeightedEdge {
  gen::Edge ends;
  std::optional<Int> weight;  ///< Where the layout depends on it.
};

/// Up to `count` different edges of the layout, without loops. The first `nodes` - 1 of them span
/// the graph if it has to be connected. Only the last edge of a `cycle` leads to a lower node.
std::vector<WeightedEdge> lay_out_graph(gen::Random& random, const Graph& graph,
                                        const std::string& layout, int nodes, std::size_t count,
                                        const Interval& weights);

}  // namespace gavel::spec
