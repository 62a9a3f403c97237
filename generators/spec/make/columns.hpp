#pragma once

#include <optional>
#include <vector>

#include "generators/spec/make/value_chooser.hpp"

namespace gavel::spec {

/// The values that one variable takes in the rounds of a repeat. `kEndless` leaves a round free.
struct Column {
  int variable = -1;
  std::vector<Int> units;
};

/// Chooses in advance the values for the `count` rounds of a repeat, where a rule spans the rounds
/// and random values would not meet it: edges, figures, disjoint intervals, distinct rounds, exact
/// sums. Nothing if a rule cannot be met.
std::optional<std::vector<Column>> plan_columns(Draft& draft, ValueChooser& chooser,
                                                const Item& item, Int count);

}  // namespace gavel::spec
