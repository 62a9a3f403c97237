#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/make/graph_layouts.hpp"
#include "generators/spec/make/settings.hpp"
#include "generators/trees.hpp"

// Builds grids and graphs that keep their rules. An empty shape means any.

namespace gavel::spec {

/// Nothing if the symbols that must be there do not fit.
std::optional<std::vector<std::string>> make_grid(gen::Random& random, const Grid& grid,
                                                  const Settings& settings, const Values& values);

gen::Parents make_parents(gen::Random& random, int nodes, std::string shape);

/// How many edges such a graph can have.
Interval possible_edges(const Graph& graph, Int nodes);
/// The edges of one of `graph_layouts`, and random ones where it has fewer than `count`.
std::vector<WeightedEdge> make_laid_out_edges(gen::Random& random, const Graph& graph, int nodes,
                                              Int count, const std::string& layout,
                                              const Interval& weights);
/// `count` must be among the `possible_edges`.
std::vector<gen::Edge> make_edges(gen::Random& random, const Graph& graph, int nodes, Int count,
                                  const std::string& shape);

}  // namespace gavel::spec
