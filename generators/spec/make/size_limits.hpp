#pragma once

#include <vector>

#include "generators/spec/make/draft.hpp"

namespace gavel::spec {

/// Narrows the sizes of an input, so that the repeats further on can be written and the input is
/// about as large as the request asks.
class SizeLimits {
 public:
  /// `size` is `Request::size`.
  SizeLimits(const Draft& draft, Int size);

  /// Caps the sizes that the settings leave free, so that `items` hold about `room` values.
  void fit(const std::vector<Item>& items, Int room);
  /// Forgets which variables have been drawn.
  void begin_case() { drawn_.assign(draft_.spec.variables.size(), false); }
  void mark_drawn(int variable) { drawn_[variable] = true; }

  /// The part of `interval` that a size should be drawn from.
  Interval narrow(int variable, Interval interval, Aim aim) const;
  /// The least that one round of the repeat adds to a sum.
  Int least_term(const Repeat& repeat, int sum, bool honour_aims) const;
  /// The variable that counts test cases, or -1.
  int case_counter() const { return case_counter_; }

 private:
  Interval feasible(int variable, Interval interval) const;
  Interval as_requested(int variable, Interval interval, Aim aim) const;

  const Draft& draft_;
  Int size_;
  int case_counter_ = -1;
  std::vector<const Repeat*> repeats_;  ///< All of the spec.
  std::vector<bool> drawn_;             ///< In this test case.
  Int size_cap_ = kEndless;
};

}  // namespace gavel::spec
