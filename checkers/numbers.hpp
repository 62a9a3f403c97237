#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "checkers/compare.hpp"

namespace gavel::check {

/// Reads a token of any length, piece by piece, as a decimal number in the package format's syntax:
/// `[+-]?([0-9]*\.[0-9]+|[0-9]+\.?)([eE][+-]?[0-9]+)?`.
class NumberReader {
 public:
  void add(std::string_view piece);
  /// Whether the token is no number, whatever follows.
  bool failed() const { return state_ == State::Failed; }
  /// A short spelling that rounds to the same `double`, such as "-125e-2"; nothing if the token is
  /// no number. It has no decimal point, so it reads the same in every locale.
  std::optional<std::string> spelling() const;

 private:
  enum class State { Start, Whole, Fraction, ExponentStart, ExponentSign, Exponent, Failed };

  State after(char byte);
  void add_digit(char digit);

  State state_ = State::Start;
  bool negative_ = false;
  bool has_digits_ = false;
  std::string digits_;
  bool dropped_nonzero_ = false;
  std::int64_t scale_ = 0;  ///< The power of ten of the last of `digits_`.
  bool negative_exponent_ = false;
  std::int64_t exponent_ = 0;
};

/// Decides whether a submitted number is close enough to the answer's.
class Tolerance {
 public:
  explicit Tolerance(const Options& options);

  bool is_set() const { return is_set_; }
  /// True if both are numbers, and close enough either in `double` arithmetic or as written: 1.1 is
  /// within 0.1 of 1, although the nearest doubles are not.
  bool accepts(const NumberReader& answer, const NumberReader& output) const;
  /// A quick test for the usual case; false means that `accepts` must decide. Each token must be
  /// followed by whitespace and seven more readable bytes.
  bool clearly_accepts(std::string_view answer, std::string_view output) const;

 private:
  bool is_set_;
  double absolute_;
  double relative_;
};

}  // namespace gavel::check
