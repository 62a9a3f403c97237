#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace gavel::gen {

/// A seeded source of random numbers (SplitMix64) that gives the same draws with every compiler and
/// standard library. Make each draw a statement of its own: C++ leaves the order of a call's
/// arguments, and of most operands, to the compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mixed(seed)) {}

  /// 64 uniform bits.
  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    return mixed(state_);
  }

  /// Uniform in 0..count-1.
  std::uint64_t below(std::uint64_t count) {
    assert(count > 0);
    const std::uint64_t biased = -count % count;
    while (true) {
      const std::uint64_t bits = next();
      if (bits >= biased) return bits % count;
    }
  }

  /// Uniform in least..most, both included.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    const std::uint64_t count = width(least, most) + 1;
    return offset(least, count == 0 ? next() : below(count));
  }

  /// In least..most, with every order of magnitude of the distance from `least` equally likely.
  std::int64_t skewed(std::int64_t least, std::int64_t most) {
    const std::uint64_t span = width(least, most);
    const std::uint64_t bits = below(std::bit_width(span) + 1);
    if (bits == 0) return least;
    const std::uint64_t first = std::uint64_t{1} << (bits - 1);
    return offset(least, first + below(std::min(span - first, first - 1) + 1));
  }

  /// True `times` times out of `of`.
  bool chance(std::uint64_t times, std::uint64_t of) { return below(of) < times; }

  /// A copy of one element of a container that is not empty.
  template <typename Container>
  auto pick(const Container& items) {
    return std::begin(items)[below(std::size(items))];
  }

  template <typename Container>
  void shuffle(Container& items) {
    for (std::size_t count = std::size(items); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

  /// first..first+count-1 in random order.
  std::vector<int> permutation(int count, int first = 0) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), first);
    shuffle(order);
    return order;
  }

  /// `count` different numbers of least..most in random order, in time linear in `count`.
  std::vector<std::int64_t> distinct(std::size_t count, std::int64_t least, std::int64_t most) {
    std::vector<std::int64_t> chosen;
    if (count == 0) return chosen;
    const std::uint64_t span = width(least, most);
    assert(count - 1 <= span);
    if (span / 4 < count) {
      for (std::uint64_t step = 0; step <= span; ++step) chosen.push_back(offset(least, step));
      shuffle(chosen);
      chosen.resize(count);
      return chosen;
    }
    std::unordered_set<std::int64_t> seen(count);
    while (chosen.size() < count) {
      const std::int64_t value = between(least, most);
      if (seen.insert(value).second) chosen.push_back(value);
    }
    return chosen;
  }

  /// `parts` numbers, each at least `least`, that add up to `total`.
  std::vector<std::int64_t> partition(std::int64_t total, std::size_t parts, std::int64_t least) {
    const std::int64_t spare = total - least * static_cast<std::int64_t>(parts);
    assert(parts > 0 && spare >= 0);
    std::vector<std::int64_t> cuts(parts, spare);
    for (std::size_t index = 1; index < parts; ++index) cuts[index] = between(0, spare);
    std::sort(cuts.begin(), cuts.end());
    std::adjacent_difference(cuts.begin(), cuts.end(), cuts.begin());
    for (std::int64_t& part : cuts) part += least;
    return cuts;
  }

 private:
  static std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  static std::uint64_t width(std::int64_t least, std::int64_t most) {
    assert(least <= most);
    return static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  }
  static std::int64_t offset(std::int64_t least, std::uint64_t distance) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(least) + distance);
  }

  std::uint64_t state_;
};

/// A seed that depends on every byte of a text, such as a test's name or an argument (FNV-1a).
inline std::uint64_t seed_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace gavel::gen
