#include "checkers/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "checkers/bytes.hpp"

namespace gavel::check {
namespace {

/// A tie between two doubles has at most 768 significant digits; later ones only break the tie.
constexpr std::size_t kSignificantDigits = 800;
constexpr std::int64_t kLargestExponent = 100'000'000'000'000'000;

constexpr std::size_t kLongestEstimated = 40;
/// Bounds the relative error of `estimate`, which rounds at most 15 times, with room to spare.
constexpr double kEstimateError = 4e-15;
constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

constexpr auto kPowersOfTen = [] {
  std::array<double, kLongestEstimated + 1> powers{};
  long double power = 1;
  for (double& entry : powers) {
    entry = static_cast<double>(power);
    power *= 10;
  }
  return powers;
}();

/// Appends the digits at `text` to `value`, up to eight at a time, and returns where they end.
[[gnu::always_inline]] inline const char* append_digits(const char* text, double& value) {
  while (true) {
    const std::uint64_t word = load_word(text);
    const int count = std::countr_zero(~bytes_between(word, '0', '9') & repeated(0x80)) / 8;
    if (count == 0) return text;
    std::uint64_t digits = (word & repeated(0x0f)) << (64 - 8 * count);
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    digits = digits * 10000 + (digits >> 32);
    value = value * kPowersOfTen[count] + static_cast<std::int32_t>(digits);
    text += count;
    if (count < 8) return text;
  }
}

/// For a number without a sign.
double estimate_by_library(const char* begin, const char* end) {
  double value = 0;
  if (!is_digit(*begin) && *begin != '.') return kNoNumber;
  const auto [stop, error] = std::from_chars(begin, end, value);
  return error == std::errc() && stop == end ? value : kNoNumber;
}

/// The token's value to within `kEstimateError`, or NaN.
[[gnu::always_inline]] inline double estimate(std::string_view token) {
  const double sign = 1 - 2 * static_cast<int>(token[0] == '-');
  const char* begin = token.data() + static_cast<int>(token[0] == '-' || token[0] == '+');
  const char* end = token.data() + token.size();
  if (token.size() <= kLongestEstimated) {
    double value = 0;
    const char* point = append_digits(begin, value);
    const char* fraction = point + static_cast<int>(*point == '.');
    if (append_digits(fraction, value) == end && (point != begin || fraction != end)) {
      return sign * value / kPowersOfTen[end - fraction];
    }
  }
  return sign * estimate_by_library(begin, end);
}

/// The tolerance that the user wrote, which is the shortest decimal that gives this double.
long double as_written(double tolerance) {
  std::array<char, 32> text{};
  NumberReader reader;
  reader.add({text.data(), std::to_chars(text.begin(), text.end(), tolerance).ptr});
  return std::strtold(reader.spelling().value_or("0").c_str(), nullptr);
}

}  // namespace

void NumberReader::add(std::string_view piece) {
  for (const char byte : piece) {
    if (failed()) return;
    state_ = after(byte);
  }
}

NumberReader::State NumberReader::after(char byte) {
  const bool is_sign = byte == '+' || byte == '-';
  if (state_ == State::Start) {
    state_ = State::Whole;
    negative_ = byte == '-';
    if (is_sign) return state_;
  }
  if (state_ == State::Whole || state_ == State::Fraction) {
    if (byte == '.' && state_ == State::Whole) return State::Fraction;
    if (folded(byte) == 'e' && has_digits_) return State::ExponentStart;
    if (!is_digit(byte)) return State::Failed;
    add_digit(byte);
    return state_;
  }
  if (is_sign && state_ == State::ExponentStart) {
    negative_exponent_ = byte == '-';
    return State::ExponentSign;
  }
  if (!is_digit(byte)) return State::Failed;
  exponent_ = std::min(exponent_ * 10 + (byte - '0'), kLargestExponent);
  return State::Exponent;
}

void NumberReader::add_digit(char digit) {
  has_digits_ = true;
  if (state_ == State::Fraction) --scale_;
  if (digits_.size() == kSignificantDigits) {
    ++scale_;
    dropped_nonzero_ |= digit != '0';
  } else if (digit != '0' || !digits_.empty()) {
    digits_ += digit;
  }
}

std::optional<std::string> NumberReader::spelling() const {
  const bool complete =
      state_ == State::Whole || state_ == State::Fraction || state_ == State::Exponent;
  if (!complete || !has_digits_) return std::nullopt;
  const std::int64_t power = scale_ + (negative_exponent_ ? -exponent_ : exponent_);
  return (negative_ ? "-0" : "0") + digits_ + (dropped_nonzero_ ? "1e" : "0e") +
         std::to_string(power - 1);
}

Tolerance::Tolerance(const Options& options)
    : is_set_(options.absolute_tolerance || options.relative_tolerance),
      absolute_(options.absolute_tolerance.value_or(0)),
      relative_(options.relative_tolerance.value_or(0)) {}

bool Tolerance::accepts(const NumberReader& answer, const NumberReader& output) const {
  const std::optional<std::string> answer_text = answer.spelling();
  const std::optional<std::string> output_text = output.spelling();
  if (!answer_text || !output_text) return false;

  const double rounded = std::strtod(answer_text->c_str(), nullptr);
  const double error = std::abs(std::strtod(output_text->c_str(), nullptr) - rounded);
  if (std::isfinite(error) && error <= std::max(absolute_, relative_ * std::abs(rounded))) {
    return true;
  }

  const long double expected = std::strtold(answer_text->c_str(), nullptr);
  const long double got = std::strtold(output_text->c_str(), nullptr);
  const long double bound =
      std::max(as_written(absolute_), as_written(relative_) * std::abs(expected));
  const long double rounding = std::numeric_limits<long double>::epsilon() *
                               (std::abs(expected) + std::abs(got) + 2 * bound);
  return std::isfinite(rounding) && std::abs(got - expected) <= bound + rounding;
}

bool Tolerance::clearly_accepts(std::string_view answer, std::string_view output) const {
  const double expected = estimate(answer);
  const double got = estimate(output);
  const double doubt = kEstimateError * (std::abs(expected) + std::abs(got));
  return std::abs(got - expected) + doubt < std::max(absolute_, relative_ * std::abs(expected));
}

}  // namespace gavel::check
