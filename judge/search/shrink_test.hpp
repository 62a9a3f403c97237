#pragma once

#include <optional>
#include <string>

#include "judge/search/stress.hpp"

namespace gavel {

/// A shrunk test, or else the reason why the test was not shrunk.
struct ShrinkOutcome {
  std::optional<Counterexample> counterexample;
  std::string obstacle;  ///< A clause such as "the problem has no reference solution".
};

/// Shrinks a test on which the submission gets WA or RTE, within `options.budget`, keeping the
/// input valid and the verdict the same. Spare white space in the test is tidied first. The result
/// derives from the test, so if the test is secret, only the jury may see the result.
ShrinkOutcome try_to_shrink_test(const Grader& grader, const Executable& submission,
                                 const Test& test, const StressOptions& options);

}  // namespace gavel
