#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// Given inputs that the spec accepts, returns the index of the first one that still shows the
/// failure, if any. It may try them all at once.
using FirstFailing = std::function<std::optional<std::size_t>(std::span<const std::string>)>;

struct ShrinkOptions {
  std::string group;
  /// The most inputs to offer at once. The result does not depend on it.
  std::size_t batch = 1;
  /// When no step helps, up to this many random smaller inputs are tried, to leave a local minimum.
  std::size_t escape_runs = 300;
  /// Asked between batches; true ends the work with the best input so far.
  std::function<bool()> should_stop;
};

struct Shrunk {
  /// The given input, or one that `FirstFailing` chose, though not always its latest choice.
  std::string input;
  std::size_t steps = 0;  ///< How often a smaller input was found.
  std::size_t runs = 0;   ///< How many inputs were offered.
  bool finished = false;  ///< False if stopped, or if the spec refuses the given input.
};

/// Makes a failing input as small and plain as it can, whoever made it. Deterministic.
Shrunk shrink(const Spec& spec, const std::string& input, const FirstFailing& first_failing,
              const ShrinkOptions& options = {});

}  // namespace gavel::spec
