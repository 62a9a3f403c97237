#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// A valid input that differs from a valid one by a small random edit: another value or size, moved
/// cells, reordered elements, one case copied over others. Nothing if no such edit was found.
std::optional<std::string> mutate(const Spec& spec, const std::string& input, std::uint64_t seed,
                                  const std::string& group = {});

}  // namespace gavel::spec
