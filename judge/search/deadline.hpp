#pragma once

#include <chrono>

#include "judge/base/units.hpp"

namespace gavel {

/// The moment at which a budget is spent.
class Deadline {
 public:
  explicit Deadline(Duration budget) : end_(std::chrono::steady_clock::now() + budget) {}

  bool passed() const { return std::chrono::steady_clock::now() >= end_; }
  /// Negative once it has passed.
  Duration left() const {
    return std::chrono::duration_cast<Duration>(end_ - std::chrono::steady_clock::now());
  }

 private:
  std::chrono::steady_clock::time_point end_;
};

}  // namespace gavel
