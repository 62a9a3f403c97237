#pragma once

#include <optional>
#include <vector>

#include "generators/spec/make/value_chooser.hpp"

namespace gavel::spec {

/// A value of a line that is not in an array. A text has only its length so far.
struct SingleValue {
  const Field* field = nullptr;
  Int units = 0;
};

/// Chooses the single values of a line so that its conditions hold: by drawing again, then by
/// moving one value, then by bisecting for the root of an equation. Nothing if all that fails.
std::optional<std::vector<SingleValue>> solve_line(Draft& draft, ValueChooser& chooser,
                                                   const Item& item);

}  // namespace gavel::spec
