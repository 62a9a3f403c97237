#pragma once

#include <vector>

#include "judge/authoring/verify.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {

/// Grades each example of a prepared problem, and holds it against its rules. An example runs on
/// every test until its first TLE; from then on only on those that its score or an unsettled rule
/// needs. Which tests those are does not depend on the number of cores.
std::vector<ExampleRun> run_examples(const Grader& grader, const VerifyOptions& options);

}  // namespace gavel
