#pragma once

#include <optional>

#include "judge/search/stress.hpp"

namespace gavel {

/// What `gavel stress` does, for someone who may see the problem's tests. It tries the stored
/// tests, then new inputs, then the tests that have to be made, and shrinks the first failure. A
/// wrong answer or a crash is preferred to a passed limit. `jury_reference` is the problem's
/// reference as it was loaded, which the grader's may replace. Throws UserError if no test fails
/// and no new input can be judged.
StressResult stress_as_owner(const Grader& grader, const std::optional<Program>& jury_reference,
                             const Executable& submission, const StressOptions& options);

}  // namespace gavel
