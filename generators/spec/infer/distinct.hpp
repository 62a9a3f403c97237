#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generators/spec/infer/findings.hpp"

namespace gavel::spec::inference {

/// One number for each occurrence, equal where all these series of one scope are equal.
std::vector<std::uint64_t> keys_of(const Observations& observations, const std::vector<int>& ids,
                                   Stretch stretch);

bool all_differ(std::span<const std::uint64_t> keys);

/// `text` as a rule, if within each repeat or array no two occurrences agree in all these series.
/// It is weak if random values would seldom have agreed either.
std::optional<Rule> if_distinct(const Observations& observations, const std::vector<int>& ids,
                                std::string text);

/// `text` as a rule, if within each repeat or array the numbers never fall (`direction` 1) or never
/// rise (-1), and are not all equal.
std::optional<Rule> if_ordered(const Observations& observations, int id, int direction,
                               std::string text);

}  // namespace gavel::spec::inference
