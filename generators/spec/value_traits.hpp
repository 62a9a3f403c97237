#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// One thing that can be said about the values of an input.
struct ValueTrait {
  /// Numbers what is asked, such as "has `a` a zero?" or "how does `l` compare with `r`?". It means
  /// the same for every input of a spec.
  std::uint32_t question = 0;
  std::uint32_t answer = 0;

  bool operator==(const ValueTrait& other) const = default;
};

/// What a wrong solution may trip over though a right one never looks at it: zeros, signs, repeats,
/// order, magnitudes, and how the variables compare with each other. Empty for an invalid input.
std::vector<ValueTrait> value_traits(const Spec& spec, const std::string& input,
                                     const std::string& group = {});

}  // namespace gavel::spec
