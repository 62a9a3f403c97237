#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "generators/spec/spec.hpp"

// Inputs made from valid inputs by changing the size of their values or of their lists.

namespace gavel::spec {

/// A valid input halfway between two that have the same sizes: each number is the mean of its two
/// values or, where all are neighbours, half of the differing values come from each input. Nothing
/// if the two are one step apart, differ in size, or have no valid input there.
std::optional<std::string> halfway(const Spec& spec, const std::string& one,
                                   const std::string& other, const std::string& group = {});

enum class Growth {
  Repeat,   ///< a b c becomes a b c a b c.
  Stretch,  ///< a b c becomes a a b b c c.
};

/// The input with each size up to `factor` times as large. Nothing if that is not valid.
std::optional<std::string> grown(const Spec& spec, const std::string& input, std::int64_t factor,
                                 Growth growth, const std::string& group = {});

}  // namespace gavel::spec
