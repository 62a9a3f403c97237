#pragma once

#include <optional>

#include "judge/search/stress.hpp"

namespace gavel {

/// Shrinks a test on which the submission gets WA or RTE, within `options.budget`, keeping the
/// input valid and the verdict the same. Nothing if the problem lacks a spec or a reference, or if
/// the submission does not fail in that way again. The result derives from the test, so of a secret
/// test it is for the jury's eyes.
std::optional<Counterexample> shrink_test(const Grader& grader, const Executable& submission,
                                          const Test& test, const StressOptions& options);

}  // namespace gavel
