#include "generators/spec/language/number.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

namespace gavel::spec {
namespace {

[[noreturn]] void too_many_digits() {
  throw std::range_error("it has more than " + std::to_string(kMaxDigits) + " digits");
}

Int checked_product(Int left, Int right) {
  if (magnitude(left) >> 60 == 0 && magnitude(right) >> 60 == 0) return left * right;
  if (right != 0 && magnitude(left) > kEndless / magnitude(right)) too_many_digits();
  return left * right;
}

Int floor_quotient(Int left, Int right) {
  const Int quotient = left / right;
  return left % right != 0 && (left < 0) != (right < 0) ? quotient - 1 : quotient;
}

Int rescaled(const Number& number, int decimals) {
  return checked_product(number.units, power_of_ten(decimals - number.decimals));
}

/// One round of the Miller-Rabin test, for an odd number.
bool passes_witness(std::uint64_t number, std::uint64_t witness) {
  const auto times = [&](std::uint64_t left, std::uint64_t right) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(left) * right % number);
  };
  std::uint64_t odd = number - 1;
  while (odd % 2 == 0) odd /= 2;
  std::uint64_t value = 1;
  for (std::uint64_t rest = odd; rest > 0; rest /= 2, witness = times(witness, witness)) {
    if (rest % 2 == 1) value = times(value, witness);
  }
  if (value == 1) return true;
  for (; odd != number - 1; odd *= 2, value = times(value, value)) {
    if (value == number - 1) return true;
  }
  return false;
}

}  // namespace

Int Number::floor(int places) const {
  if (places == decimals) return units;
  if (places < decimals) return floor_quotient(units, power_of_ten(decimals - places));
  const Int factor = power_of_ten(places - decimals);
  if (magnitude(units) > kEndless / factor) return units < 0 ? -kEndless : kEndless;
  return units * factor;
}

std::strong_ordering operator<=>(const Number& left, const Number& right) {
  const int places = std::max(left.decimals, right.decimals);
  return left.floor(places) <=> right.floor(places);
}

Number operator+(const Number& left, const Number& right) {
  const int decimals = std::max(left.decimals, right.decimals);
  const Int sum = rescaled(left, decimals) + rescaled(right, decimals);
  if (magnitude(sum) > kEndless) too_many_digits();
  return {sum, decimals};
}

Number operator-(const Number& left, const Number& right) {
  return left + Number{-right.units, right.decimals};
}

Number operator*(const Number& left, const Number& right) {
  if (left.decimals + right.decimals > kMaxDigits) too_many_digits();
  return {checked_product(left.units, right.units), left.decimals + right.decimals};
}

Number operator/(const Number& left, const Number& right) {
  if (right.units == 0) throw std::range_error("it divides by zero");
  const int common = std::max(left.decimals, right.decimals);
  const int decimals = common == 0 ? 0 : 9;
  const Int dividend = checked_product(rescaled(left, common), power_of_ten(decimals));
  return {floor_quotient(dividend, rescaled(right, common)), decimals};
}

Number power(const Number& base, const Number& exponent) {
  if (exponent.decimals != 0) throw std::range_error("its exponent is not an integer");
  if (exponent.units < 0) {
    if (base != Number{10}) throw std::range_error("only 10 may have a negative exponent");
    if (exponent.units < -kMaxDigits) too_many_digits();
    return {1, static_cast<int>(-exponent.units)};
  }
  Number result{1};
  Number square = base;
  for (Int rest = exponent.units; rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = result * square;
    if (rest > 1) square = square * square;
  }
  return result;
}

bool is_prime(Int value) {
  if (value < 2) return false;
  if (value > UINT64_MAX) throw std::range_error("primes are known only below 2^64");
  const auto number = static_cast<std::uint64_t>(value);
  // These witnesses decide every number below 2^64.
  constexpr std::array<std::uint64_t, 12> kWitnesses = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (const std::uint64_t witness : kWitnesses) {
    if (number % witness == 0) return number == witness;
  }
  return std::all_of(kWitnesses.begin(), kWitnesses.end(),
                     [&](std::uint64_t witness) { return passes_witness(number, witness); });
}

void append(std::string& text, const Number& number) {
  std::array<char, 48> digits;
  if (number.decimals == 0 && magnitude(number.units) <= INT64_MAX) {
    const auto value = static_cast<std::int64_t>(number.units);
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    return;
  }
  char* first = digits.end();
  Int rest = magnitude(number.units);
  for (int written = 0; rest > 0 || written <= number.decimals; ++written, rest /= 10) {
    if (written == number.decimals && written > 0) *--first = '.';
    *--first = static_cast<char>('0' + static_cast<int>(rest % 10));
  }
  if (number.units < 0) *--first = '-';
  text.append(first, digits.end());
}

std::string to_string(const Number& number) {
  std::string text;
  append(text, number);
  return text;
}

Number with_fewest_decimals(Number number, int least) {
  while (number.decimals > least && number.units % 10 == 0) {
    number = {number.units / 10, number.decimals - 1};
  }
  return number;
}

}  // namespace gavel::spec
