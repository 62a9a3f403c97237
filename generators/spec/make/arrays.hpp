#pragma once

#include <optional>
#include <vector>

#include "generators/spec/make/value_chooser.hpp"

namespace gavel::spec {

/// The elements of an array, with its size, order, sum and distinctness. Nothing if those rules
/// cannot be met. The rules of a matrix are left to the caller.
std::optional<std::vector<Value>> draw_array(Draft& draft, ValueChooser& chooser,
                                             const Field& field);

}  // namespace gavel::spec
