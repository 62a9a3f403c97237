#pragma once

#include <vector>

#include "judge/authoring/verify.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {

/// Grades each example, and checks the result against the example's rules. An example runs on every
/// test until its first TLE. After that it runs only on the tests that its score or an undecided
/// rule needs. Which tests those are does not depend on the number of cores.
std::vector<ExampleRun> run_examples(const PreparedGrader& grader, const VerifyOptions& options);

/// Grades the examples that should fail and state no score. Each one that still earns something
/// gets a rule that says so, which an export to the legacy format needs to choose its folder.
/// Returns all the examples.
std::vector<Example> mark_partial_examples(Engine& engine, const PreparedProblem& prepared);

}  // namespace gavel
