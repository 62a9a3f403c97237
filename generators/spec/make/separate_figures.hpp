#pragma once

#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"

// Builds segments or rectangles that keep clear of each other, on the integer points from (0, 0) to
// `box`, in O(n log n) time.

namespace gavel::spec {

std::vector<std::string> separate_figure_shapes(const Figures& figures);

/// How many figures `make_separate_figures` finds room for in the box.
Int most_separate_figures(const Figures& figures, const Point& box);

/// Two points for each of `count` figures, the lesser one first. Empty if they do not fit.
std::vector<Point> make_separate_figures(gen::Random& random, const Figures& figures,
                                         const std::string& shape, const Point& box,
                                         std::size_t count);

}  // namespace gavel::spec
