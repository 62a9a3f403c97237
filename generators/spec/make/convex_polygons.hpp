#pragma once

#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"

// Convex polygons on the integer points from (0, 0) to `box`, counterclockwise. Each function gives
// exactly `count` vertices, or nothing if its shape has no room for them. Only `collinear_polygon`
// has vertices on a line with their neighbours.

namespace gavel::spec {

/// Random sides. The polygon is drawn to touch all four edges of the box.
std::vector<Point> random_convex_polygon(gen::Random& random, const Point& box, std::size_t count);
/// Near an ellipse, so that many distances across it are almost equal.
std::vector<Point> round_polygon(gen::Random& random, const Point& box, std::size_t count);
/// Opposite sides are parallel. No other shape fits as many corners into a box.
std::vector<Point> symmetric_polygon(gen::Random& random, const Point& box, std::size_t count);
/// One long side and many short ones.
std::vector<Point> arc_polygon(gen::Random& random, const Point& box, std::size_t count);
/// A sliver along the diagonal, whose angles floating point cannot tell from straight ones.
std::vector<Point> thin_polygon(gen::Random& random, const Point& box, std::size_t count);
/// A rectangle or a triangle, with the other vertices on its sides.
std::vector<Point> collinear_polygon(gen::Random& random, const Point& box, std::size_t count);

/// The most corners, up to `wanted`, that `symmetric_polygon` fits into the box.
Int most_corners(const Point& box, Int wanted);

/// Whether `one` comes before `other` on the way round, counterclockwise from the positive x axis.
bool has_lower_angle(const Point& one, const Point& other);

}  // namespace gavel::spec
