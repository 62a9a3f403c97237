#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"

// Exact checks of polygons, segments and rectangles, in O(n log n) time.

namespace gavel::spec {

/// Coordinates, counted in units of their last decimal, lie within this of zero, so that cross
/// products fit into an `Int`.
inline constexpr Int kMaxCoordinate = power_of_ten(18);

/// A point, or the step between two points. Points are ordered by x and then by y.
struct Point {
  Int x = 0;
  Int y = 0;

  auto operator<=>(const Point& other) const = default;
  Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
  Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
  Point operator*(Int factor) const { return {x * factor, y * factor}; }
};

/// 1 if the way from `from` through `via` to `to` turns left, -1 if right, 0 if all are on a line.
inline int turn(const Point& from, const Point& via, const Point& to) {
  const Int cross = (via.x - from.x) * (to.y - from.y) - (via.y - from.y) * (to.x - from.x);
  return cross > 0 ? 1 : cross < 0 ? -1 : 0;
}

struct BrokenFigure {
  std::string message;
  std::size_t round = 0;  ///< The vertex, segment or rectangle at fault, from 0.
};

/// The first rule of `figures` that the points break, if any. `points` holds a polygon's vertices,
/// or two points for each segment or rectangle. Those two must differ, and a rectangle's lower left
/// corner must come first.
std::optional<BrokenFigure> check_figures(const Figures& figures, const std::vector<Point>& points);

}  // namespace gavel::spec
