#pragma once

#include <optional>
#include <vector>

#include "generators/spec/make/value_chooser.hpp"

namespace gavel::spec {

/// Scales the elements towards one end of `each` until their sum is among `sums`. False if no such
/// elements exist.
bool scale_to_sum(std::vector<Value>& elements, const Interval& each, const Interval& sums);

/// Throws TooLarge if a sample shows that `count` values of each field would pass the limit on an
/// input's size. Drawing them all to find that out would take seconds and gigabytes.
void refuse_if_too_long(const Draft& draft, const ValueChooser& chooser,
                        const std::vector<const Field*>& fields, Int count, Place place);

/// The elements of an array, with its size, order, sum and distinctness. Nothing if those rules
/// cannot be met. The rules of a matrix are left to the caller.
std::optional<std::vector<Value>> draw_array(Draft& draft, ValueChooser& chooser,
                                             const Field& field);

}  // namespace gavel::spec
