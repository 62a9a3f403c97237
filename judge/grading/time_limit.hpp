#pragma once

#include "judge/grading/prepare.hpp"

namespace gavel {

/// While the limit is unknown, an example is stopped after this much CPU time on one test.
inline constexpr Duration kInferenceTimeLimit = std::chrono::seconds(60);

/// Whether the rule applies to this test.
bool covers(const Expectation& rule, const Test& test);

/// Whether some rule of the example that covers the test bounds the time limit in this way.
bool bounds_time_limit(const Example& example, const Test& test, TimeBound bound);

/// The smallest multiple of the resolution that leaves the margin above a run of `slowest`.
Duration least_time_limit(Duration slowest, const TimeRules& rules);

/// The least time limit that keeps the margin above every example that must be fast enough. Without
/// such examples, the reference is measured. Examples that cannot be compiled here, or that run
/// past the limit of `unhurried`, are left out. Examples that must be too slow are not run: they
/// cannot lower the limit, and `verify` checks their margin. The outcome is cached, so it stays the
/// same until the problem changes. Throws UserError if nothing is left to measure.
Duration infer_time_limit(Engine& engine, const PreparedProblem& unhurried,
                          const Progress& progress = {});

}  // namespace gavel
