#include "generators/spec/infer/distinct.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gavel::spec::inference {
namespace {

/// With fewer equal pairs than this to be expected, none at all may be chance.
constexpr double kTellingCollisions = 3;
/// With fewer steps than this in one direction, an order may be chance.
constexpr std::size_t kTellingSteps = 8;

std::uint64_t scrambled(std::uint64_t key) {
  key = (key ^ (key >> 31)) * 0x9E3779B97F4A7C15;
  return (key ^ (key >> 29)) * 0xBF58476D1CE4E5B9;
}

/// About how many values the series could have had in this stretch.
double room_of(const Series& series, Stretch stretch) {
  const auto [least, most] = std::ranges::minmax(stretch.of(series.values));
  if (series.is_text())
    return std::pow(26.0, static_cast<double>(std::min<std::int64_t>(most, 12)));
  return static_cast<double>(most) - static_cast<double>(least) + 1;
}

}  // namespace

std::vector<std::uint64_t> keys_of(const Observations& observations, const std::vector<int>& ids,
                                   Stretch stretch) {
  std::vector<std::uint64_t> keys(stretch.size());
  for (const int id : ids) {
    const Series& series = observations.series(id);
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const std::size_t at = stretch.begin + index;
      keys[index] = scrambled(keys[index]) + (series.is_text()
                                                  ? std::hash<std::string_view>()(series.words[at])
                                                  : static_cast<std::uint64_t>(series.values[at]));
    }
  }
  return keys;
}

bool all_differ(std::span<const std::uint64_t> keys) {
  // An open hash table of positions from 1, which is several times faster than sorting.
  const int bits = static_cast<int>(std::bit_width(2 * keys.size() + 1));
  std::vector<std::uint32_t> table(std::size_t{1} << bits);
  for (std::size_t index = 0; index < keys.size(); ++index) {
    std::size_t place = scrambled(keys[index]) >> (64 - bits);
    for (; table[place] != 0; place = (place + 1) & (table.size() - 1)) {
      if (keys[table[place] - 1] == keys[index]) return false;
    }
    table[place] = static_cast<std::uint32_t>(index + 1);
  }
  return true;
}

std::optional<Rule> if_distinct(const Observations& observations, const std::vector<int>& ids,
                                std::string text) {
  double collisions = 0;
  for (const Stretch stretch : observations.stretches(observations.series(ids[0]).scope)) {
    if (stretch.size() < 2) continue;
    if (!all_differ(keys_of(observations, ids, stretch))) return std::nullopt;
    const auto count = static_cast<double>(stretch.size());
    double expected = count * (count - 1) / 2;
    for (const int id : ids) expected /= room_of(observations.series(id), stretch);
    collisions += expected;
  }
  if (collisions == 0) return std::nullopt;
  return Rule{std::move(text), collisions < kTellingCollisions};
}

std::optional<Rule> if_ordered(const Observations& observations, int id, int direction,
                               std::string text) {
  const Series& series = observations.series(id);
  if (series.is_text()) return std::nullopt;
  std::size_t steps = 0;
  for (const Stretch stretch : observations.stretches(series.scope)) {
    for (std::size_t at = stretch.begin + 1; at < stretch.end; ++at) {
      if (series.values[at] == series.values[at - 1]) continue;
      if ((series.values[at] > series.values[at - 1]) != (direction > 0)) return std::nullopt;
      ++steps;
    }
  }
  if (steps == 0) return std::nullopt;
  return Rule{std::move(text), steps < kTellingSteps};
}

}  // namespace gavel::spec::inference
