#pragma once

#include "generators/spec/language/number.hpp"

namespace gavel::spec::inference {

/// Widens each end to the next round number, such as 10^5 for 99,873. An end is never rounded past
/// the range of an integer type that holds it, such as 2^31 - 1.
Interval rounded_outwards(const Interval& seen);

/// Narrows each end to a number with one significant digit. The result may be empty.
Interval rounded_inwards(const Interval& seen);

}  // namespace gavel::spec::inference
