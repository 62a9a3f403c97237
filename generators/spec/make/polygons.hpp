#pragma once

#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"

// Builds polygons on the integer points from (0, 0) to `box`, in O(n log n) time and without
// floating point, so that the bytes are the same everywhere.

namespace gavel::spec {

/// The names of the shapes that keep the polygon's rules.
std::vector<std::string> polygon_shapes(const Figures& polygon);

/// The most vertices, up to `wanted`, for which `make_polygon` finds room in the box.
Int most_vertices(const Figures& polygon, const Point& box, Int wanted);

/// A polygon of `count` vertices, at least 3, that keeps the rules. Another shape stands in if
/// `shape` does not fit into the box. Empty if none fits.
std::vector<Point> make_polygon(gen::Random& random, const Figures& polygon,
                                const std::string& shape, const Point& box, std::size_t count);

/// `count` different points in random order. The box must hold that many.
std::vector<Point> distinct_points(gen::Random& random, const Point& box, std::size_t count);

}  // namespace gavel::spec
