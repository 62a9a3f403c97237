#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/language/number.hpp"

// Shapes of numbers that setters use against particular mistakes. The basic ones are in draw.hpp.

namespace gavel::spec {

/// Where a value stands in its array or repeat.
struct ListPosition {
  Int index = 0;
  Int count = 1;
};

/// What a shape makes one number from.
struct NumberContext {
  gen::Random& random;
  Interval interval;  ///< Not empty.
  ListPosition position;
  Int one = 1;             ///< The units of the number 1.
  std::uint64_t salt = 0;  ///< The same for all variables of a test case.
};

struct NumberShape {
  std::string name;
  /// The result may lie outside the interval, and is then moved to the nearest end.
  Int (*make)(const NumberContext& context);
  bool needs_list = false;  ///< It means nothing for a value that stands alone.
};

const std::vector<NumberShape>& number_shapes();
/// Null if there is none of this name.
const NumberShape* find_number_shape(const std::string& name);

}  // namespace gavel::spec
