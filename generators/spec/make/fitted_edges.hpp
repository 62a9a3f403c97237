#pragma once

#include <optional>
#include <vector>

#include "generators/spec/make/draft.hpp"
#include "generators/trees.hpp"

// The usual shapes of graphs take no notice of a condition such as v == u + 1, and chance does not
// meet it for every edge. The shape "fitted" builds the graph from edges that meet it.

namespace gavel::spec {

inline constexpr const char* kFittedShape = "fitted";

/// Whether a condition of the graph's line, in any group, says more of an edge's ends than which
/// of them is the lower one.
bool has_edge_conditions(const Spec& spec, const Repeat& repeat);

/// The request with the shape "fitted" for each graph that has such a condition in the request's
/// group. Nothing if that changes nothing.
std::optional<Request> with_fitted_edges(const Spec& spec, Request request);

/// The request `with_fitted_edges` if the conditions refuse so many edges that other shapes would
/// fail, which takes long to find out. Otherwise the request itself.
Request with_fitted_edges_if_needed(const Spec& spec, const Request& request);

/// Up to `count` edges that keep those conditions and, if there are `count`, the graph's rules.
std::vector<gen::Edge> make_fitted_edges(Draft& draft, const Repeat& repeat, int nodes,
                                         std::size_t count);

}  // namespace gavel::spec
