#pragma once

#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"

namespace gavel::spec {

/// A point where programs that locate points in the polygon go wrong: a vertex, a point on a side
/// or on a diagonal, one on the same line past the end, or the nearest integer point beside it.
Point point_near_outline(gen::Random& random, const std::vector<Point>& polygon);

}  // namespace gavel::spec
