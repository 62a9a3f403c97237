#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// One thing that can be said about the values of an input.
struct ValueTrait {
  /// Identifies a question, such as "has `a` a zero?" or "how does `l` compare with `r`?". The
  /// number means the same for every input of a spec.
  std::uint32_t question = 0;
  std::uint32_t answer = 0;

  bool operator==(const ValueTrait& other) const = default;
};

/// The properties of an input that may break a wrong solution though a right one never tests them:
/// zeros, signs, repeats, order, magnitudes, and how the variables compare with each other. Empty
/// for an invalid input.
std::vector<ValueTrait> value_traits(const Spec& spec, const std::string& input,
                                     const std::string& group = {});

}  // namespace gavel::spec
