#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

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

/// Whether the word has at least two characters, all of which some string of the spec allows.
bool may_hold_word(const Spec& spec, std::string_view word);

/// Like `mutate`, with an edit that puts some of `words` into the input's strings: in place of a
/// whole string, or inside it and often misspelt. `may_hold_word` must hold for each.
std::optional<std::string> insert_words(const Spec& spec, const std::string& input,
                                        std::span<const std::string> words, std::uint64_t seed,
                                        const std::string& group = {});

}  // namespace gavel::spec
