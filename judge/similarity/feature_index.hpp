#pragma once

#include <cstdint>
#include <vector>

namespace gavel::similarity {

/// A feature that more programs than this have counts for nothing. That bounds the work.
inline constexpr std::size_t kCommonFeatureLimit = 2000;

/// The hashes of what a program contains, such as its runs of tokens. Each is there once.
using Features = std::vector<std::uint64_t>;

/// Knows which programs have each feature, and weighs a feature by how few they are.
class FeatureIndex {
 public:
  /// A program that `is_repeat` of an earlier one makes no feature more common. Otherwise enough
  /// copies of a program would hide a disguised one.
  FeatureIndex(std::vector<Features> programs, const std::vector<bool>& is_repeat);

  /// For each program after `program`, how much of their weight the two share, from 0 to 1. The
  /// entries up to `program` are 0.
  std::vector<double> overlaps_after(std::size_t program) const;

  /// How many programs have the feature.
  std::size_t holders(std::uint64_t feature) const;

 private:
  /// A feature of one program that later ones have too: those of `holders_[begin, end)`.
  struct Shared {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    float weight = 0;
  };

  /// Each feature of each program, sorted by feature and then by program. The two halves are kept
  /// apart because the inner loop reads only the second.
  std::vector<std::uint64_t> features_;
  std::vector<std::uint32_t> holders_;
  std::vector<std::vector<Shared>> shared_;
  std::vector<double> totals_;  ///< The weight of each program's features.
};

}  // namespace gavel::similarity
