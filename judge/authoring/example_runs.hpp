#pragma once

#include <vector>

#include "judge/authoring/verify.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {

/// Grades each example of a prepared problem, and checks the result against the example's rules. An
/// example runs on every test until its first TLE. After that it runs only on the tests that its
/// score or an undecided rule needs. Which tests those are does not depend on the number of cores.
std::vector<ExampleRun> run_examples(const Grader& grader, const VerifyOptions& options);

/// Grades the examples that should fail and state no score. Each one that still earns something
/// gets a rule that says so, which an export to the legacy format needs to choose its folder.
void mark_partial_examples(Engine& engine, Problem& problem);

}  // namespace gavel
