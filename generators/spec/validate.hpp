#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// The first place where an input breaks its spec.
struct Fault {
  std::size_t line = 0;  ///< In the input, from 1.
  std::size_t column = 0;
  std::string message;  ///< Names the rule, in printable ASCII: "W is 51, outside 1..50".
  Place rule;           ///< Where input.yaml states it.
};

/// One end of a range in the spec, and whether an input has touched it.
struct Bound {
  std::string name;  ///< "W = 50", "length of s = 1", "sum of n = 2*10^5".
  Place place;
  bool reached = false;
};

/// Fills some of the buffer and returns how much, 0 at the end.
using Source = std::function<std::size_t(std::span<char>)>;

struct ValidateOptions {
  /// A name under the spec's `groups`, whose tighter bounds hold too; empty for none.
  std::string group;
  /// If given, a valid input sets this to the bounds of the spec and of the group, always in the
  /// same order.
  std::vector<Bound>* bounds = nullptr;
};

/// Checks an input to the byte, without holding it in memory. Throws SpecError for an unknown
/// group.
std::optional<Fault> validate(const Spec& spec, const Source& source,
                              const ValidateOptions& options = {});
std::optional<Fault> validate(const Spec& spec, std::string_view input,
                              const ValidateOptions& options = {});

}  // namespace gavel::spec
