#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "judge/grading/grader.hpp"

namespace gavel {

struct StressOptions {
  std::uint64_t seed = 0;
  Duration budget = std::chrono::seconds(10);
  /// Uses every core. Turn it off when searching for many submissions at once.
  bool parallel = true;
  std::stop_token stop;
  Progress progress;
};

struct StressResult {
  std::uint64_t cases = 0;
  std::optional<Counterexample> counterexample;
};

/// Whether the problem has a reference, and a spec or generators to draw inputs from.
bool can_stress(const Problem& problem);

/// Tries random inputs, from small to large, until the submission gets WA or RTE; then shrinks
/// that input. It reads no official test, so with a fresh seed the result reveals none.
StressResult stress(const Grader& grader, const Executable& submission,
                    const StressOptions& options);

}  // namespace gavel
