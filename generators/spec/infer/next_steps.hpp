#pragma once

#include <span>
#include <vector>

#include "generators/spec/infer/layout_reader.hpp"

namespace gavel::spec::inference {

/// A step that may come next in a layout.
struct Proposal {
  Step step;
  int cost = 0;
  int ids = 0;  ///< `Layout::ids` with this step.
};

/// Where a layout ends so far.
struct Frontier {
  /// Each has read a test up to there. There is at least one.
  std::span<const LayoutReader> readers;
  /// The single values that a count may use there.
  std::vector<int> known;
  /// Those among them that already count something.
  std::vector<int> used;
  int depth = 0;  ///< How many repeats are open.
  int ids = 0;
};

/// The lines, repeats of one line, and open repeats that suit the next line of each test.
std::vector<Proposal> propose_steps(const Frontier& frontier);

}  // namespace gavel::spec::inference
