#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// A valid input that differs from a valid one by a small random edit: another value or size, moved
/// cells, reordered elements, one case copied over others. Nothing if no such edit was found.
std::optional<std::string> mutate(const Spec& spec, const std::string& input, std::uint64_t seed,
                                  const std::string& group = {});

/// Like `mutate`, with edits that relate values to each other: one becomes another, or a sum of
/// two; all are scaled or moved to their bounds together, which keeps their ties; an element is
/// removed. A value may also move by one of `gaps`, the amounts by which a program's comparisons
/// missed equality.
std::optional<std::string> mutate_relations(const Spec& spec, const std::string& input,
                                            std::uint64_t seed, std::span<const std::int64_t> gaps,
                                            const std::string& group = {});

}  // namespace gavel::spec
