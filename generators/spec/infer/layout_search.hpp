#pragma once

#include <span>
#include <vector>

#include "generators/spec/infer/layout.hpp"
#include "generators/spec/infer/test_lines.hpp"

namespace gavel::spec::inference {

struct CostedLayout {
  Layout layout;
  /// Low for few steps, plain counts, and steps that begin where the look of the lines changes.
  int cost = 0;
};

/// The cheapest layouts that fit these tests, cheapest first. It grows layouts one step at a time
/// and keeps the cheapest of each length, within a fixed amount of work. It reads only the start of
/// a long test, and leaves choices to `settle_choices`.
std::vector<CostedLayout> search_layouts(std::span<const TestLines> tests);

/// Gives the layout's choices a kind of line, with its slots, for each keyword in these tests.
/// False if one of them does not fit.
bool settle_choices(Layout& layout, std::span<const TestLines> tests);

}  // namespace gavel::spec::inference
