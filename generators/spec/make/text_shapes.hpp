#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/random.hpp"

// Shapes of strings that setters use against particular mistakes. They are built from the first
// letters of the alphabet, so that the strings of one input occur in each other.

namespace gavel::spec {

std::vector<std::string> matching_text_shapes();

/// Nothing if `shape` is none of `matching_text_shapes`. Strings with the same `salt` share their
/// period.
std::optional<std::string> matching_text(gen::Random& random, std::size_t length,
                                         const std::string& alphabet, const std::string& shape,
                                         std::uint64_t salt);

}  // namespace gavel::spec
