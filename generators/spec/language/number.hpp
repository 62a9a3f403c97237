#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>

namespace gavel::spec {

using Int = __int128_t;

/// Numbers have at most this many digits, before and after the point together.
inline constexpr int kMaxDigits = 37;
inline constexpr int kMaxDecimals = 18;

/// 10^exponent, for 0..38.
constexpr Int power_of_ten(int exponent) {
  Int power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

/// Stands for the missing end of a range.
inline constexpr Int kEndless = power_of_ten(kMaxDigits);

/// An exact decimal: `units` / 10^`decimals`. No floating point takes part in validating or
/// generating. Arithmetic throws std::range_error past `kMaxDigits` or on division by zero.
struct Number {
  Int units = 0;
  int decimals = 0;

  /// In units of 10^-`places`, rounded down or up, and held within +-`kEndless`.
  Int floor(int places = 0) const;
  Int ceiling(int places = 0) const { return -Number{-units, decimals}.floor(places); }
};

std::strong_ordering operator<=>(const Number& left, const Number& right);
inline bool operator==(const Number& left, const Number& right) { return (left <=> right) == 0; }
Number operator+(const Number& left, const Number& right);
Number operator-(const Number& left, const Number& right);
Number operator*(const Number& left, const Number& right);
/// Rounds down: to an integer if both are integers, else to 9 decimals.
Number operator/(const Number& left, const Number& right);
Number power(const Number& base, const Number& exponent);

inline Int magnitude(Int value) { return value < 0 ? -value : value; }
bool is_prime(Int value);

/// Writes exactly `number.decimals` decimals.
void append(std::string& text, const Number& number);
std::string to_string(const Number& number);
/// The same number without zeros at the end of its decimals, keeping at least `least` of them.
Number with_fewest_decimals(Number number, int least = 0);

/// The integers least..most; empty if least > most.
struct Interval {
  Int least = -kEndless;
  Int most = kEndless;

  bool empty() const { return least > most; }
  bool contains(Int value) const { return least <= value && value <= most; }
  Int nearest(Int value) const { return std::max(least, std::min(value, most)); }
  Interval within(const Interval& other) const {
    return {std::max(least, other.least), std::min(most, other.most)};
  }
};

}  // namespace gavel::spec
