#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/language/model.hpp"

// Shapes of strings that setters use against particular mistakes. They are built from the first
// letters of the alphabet, so that the strings of one input occur in each other.

namespace gavel::spec {

std::vector<std::string> matching_text_shapes();

/// Nothing if `shape` is none of `matching_text_shapes`. Strings with the same `salt` share their
/// period.
std::optional<std::string> matching_text(gen::Random& random, std::size_t length,
                                         const std::string& alphabet, const std::string& shape,
                                         std::uint64_t salt);

std::vector<std::string> bracket_shapes();

/// Balanced brackets of an even `length`. `pairs` is `Variable::brackets`. An empty `shape` stands
/// for any of `bracket_shapes`.
std::string bracket_text(gen::Random& random, std::size_t length, const std::string& pairs,
                         std::string shape);

/// Changes few characters of a text, so that its brackets are balanced and it ends as it must.
void mend_text(const Variable& variable, std::string& text);

}  // namespace gavel::spec
