#include "generators/spec/make/outline_points.hpp"

#include <tuple>
#include <utility>

#include "generators/spec/make/draw.hpp"

namespace gavel::spec {
namespace {

/// The way from one integer point to another.
struct Steps {
  Int count = 0;
  Point along;   ///< From one integer point of the line to the next.
  Point across;  ///< To the nearest parallel line that has integer points.
};

/// The extended Euclidean algorithm. `way` must not be zero.
Steps steps_of(const Point& way) {
  Point factors = {1, 0};
  Point next_factors = {0, 1};
  Int divisor = way.x;
  for (Int rest = way.y; rest != 0;) {
    const Int quotient = divisor / rest;
    std::tie(divisor, rest) = std::pair(rest, divisor - quotient * rest);
    std::tie(factors, next_factors) = std::pair(next_factors, factors - next_factors * quotient);
  }
  const Int count = magnitude(divisor);
  Steps steps{count, {way.x / count, way.y / count}, {-factors.y, factors.x}};
  if (steps.across.x * way.x + steps.across.y * way.y < 0) steps.across = steps.across * -1;
  return steps;
}

}  // namespace

Point point_near_outline(gen::Random& random, const std::vector<Point>& polygon) {
  // Programs often treat the first vertex, and the two sides at it, apart from the others.
  const std::size_t first = random.chance(1, 4) ? 0 : random.below(polygon.size());
  std::size_t second = first + (random.chance(1, 2) ? 1 : polygon.size() - 1);
  if (random.chance(1, 5)) second = random.below(polygon.size());
  const Point from = polygon[first];
  const Point to = polygon[second % polygon.size()];
  if (from == to) return from;

  const Steps steps = steps_of(to - from);
  const Point on_line = from + steps.along * draw_uniform(random, {0, steps.count - 1});
  switch (random.below(5)) {
    case 0:
      return on_line;
    case 1:
      return to + steps.along * draw_skewed(random, {1, steps.count});
    case 2: {
      const Int right = draw_uniform(random, {-1, 1});
      return on_line + Point{right, draw_uniform(random, {-1, 1})};
    }
    default:
      return on_line + steps.across;
  }
}

}  // namespace gavel::spec
