#include "judge/similarity/feature_index.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gavel::similarity {
namespace {

/// A feature that only the pair has weighs as much as one that only one of them has. So in a class
/// of two, where nothing is known about rarity, all features weigh the same.
float rarity_weight(std::size_t holders, std::size_t programs) {
  const auto others = static_cast<double>(std::max<std::size_t>(holders, 2) - 1);
  const double surprise = std::log(static_cast<double>(programs + 1) / others);
  return static_cast<float>(surprise * surprise);
}

/// The lighter program counts three times as much as the heavier. Code added to a copy then lowers
/// the overlap only a little, yet a few lines are not "all contained" in every long program.
double overlap(double shared, double one, double other) {
  if (shared == 0) return 0;
  const double lighter = std::min(one, other);
  return std::min(1.0, shared / lighter * std::sqrt(std::sqrt(lighter / std::max(one, other))));
}

}  // namespace

FeatureIndex::FeatureIndex(std::vector<Features> programs, const std::vector<bool>& is_repeat)
    : shared_(programs.size()), totals_(programs.size()) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> entries;
  for (std::uint32_t program = 0; program < programs.size(); ++program) {
    for (const std::uint64_t feature : std::exchange(programs[program], {})) {
      entries.emplace_back(feature, program);
    }
  }
  std::ranges::sort(entries);
  features_.reserve(entries.size());
  holders_.reserve(entries.size());
  for (const auto& [feature, program] : std::exchange(entries, {})) {
    features_.push_back(feature);
    holders_.push_back(program);
  }
  const auto distinct = static_cast<std::size_t>(std::ranges::count(is_repeat, false));
  for (std::uint32_t begin = 0, end = 0; begin < features_.size(); begin = end) {
    std::size_t holders = 0;
    for (; end < features_.size() && features_[end] == features_[begin]; ++end) {
      holders += is_repeat[holders_[end]] ? 0 : 1;
    }
    if (end - begin > kCommonFeatureLimit) continue;
    const float weight = rarity_weight(holders, distinct);
    for (std::uint32_t at = begin; at < end; ++at) {
      totals_[holders_[at]] += weight;
      if (at + 1 < end) shared_[holders_[at]].push_back({at + 1, end, weight});
    }
  }
}

std::vector<double> FeatureIndex::overlaps_after(std::size_t program) const {
  std::vector<double> sums(totals_.size());
  for (const Shared& shared : shared_[program]) {
    for (std::uint32_t at = shared.begin; at < shared.end; ++at) {
      sums[holders_[at]] += shared.weight;
    }
  }
  for (std::size_t other = program + 1; other < sums.size(); ++other) {
    sums[other] = overlap(sums[other], totals_[program], totals_[other]);
  }
  return sums;
}

std::size_t FeatureIndex::holders(std::uint64_t feature) const {
  return std::ranges::equal_range(features_, feature).size();
}

}  // namespace gavel::similarity
