#pragma once

#include <string>
#include <vector>

#include "generators/spec/make/columns.hpp"

// Places polygons, segments, rectangles and sets of points within their variables' bounds.

namespace gavel::spec {

std::vector<std::string> figure_shapes(const Figures& figures);

/// The part of `counts` for which the figures have room. Bounds that use variables narrow nothing.
Interval possible_figure_counts(const Draft& draft, const Figures& figures, Interval counts);

/// Adds a column for each coordinate of the repeat's figures. False if they do not fit.
bool plan_figures(Draft& draft, ValueChooser& chooser, const Item& item, Int count,
                  std::vector<Column>& columns);

/// Adds columns for the repeat's `points` if the settings give them a shape that fits.
void plan_points(Draft& draft, ValueChooser& chooser, const Repeat& repeat, Int count,
                 std::vector<Column>& columns);

}  // namespace gavel::spec
