#pragma once

namespace gavel::ref {

/// A set of up to 31 items: bit i says whether item i is in it.
using Mask = unsigned;

constexpr Mask bit(int item) { return Mask{1} << item; }
constexpr bool has(Mask mask, int item) { return (mask & bit(item)) != 0; }
constexpr int count(Mask mask) { return __builtin_popcount(mask); }

/// The set of `symbol` alone, among the symbols `first` to `last`; empty for any other symbol.
constexpr Mask bit_of(char symbol, char first, char last) {
  return symbol >= first && symbol <= last ? bit(symbol - first) : 0;
}

/// The sum of `values[i]` over the items i of the set.
template <typename Values>
auto sum_over(Mask mask, const Values& values) {
  typename Values::value_type sum = 0;
  for (int item = 0; mask >> item != 0; ++item) {
    if (has(mask, item)) sum += values[item];
  }
  return sum;
}

}  // namespace gavel::ref
