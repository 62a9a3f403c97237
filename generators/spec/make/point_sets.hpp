#pragma once

#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"

// Shapes of `points` that setters use against mistakes in geometry.

namespace gavel::spec {

std::vector<std::string> point_set_shapes();

/// `count` integer points from (0, 0) to `box`, in random order. Where the shape has too few, the
/// others repeat them or, if they must be `distinct`, are random. Empty if the box has too few.
std::vector<Point> make_point_set(gen::Random& random, const std::string& shape, const Point& box,
                                  std::size_t count, bool distinct);

}  // namespace gavel::spec
