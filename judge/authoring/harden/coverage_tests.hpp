#pragma once

#include "judge/authoring/harden/new_tests.hpp"
#include "judge/coverage/corpus.hpp"

namespace gavel {

/// Adds to `new_tests` the inputs of the corpus that do the most that no test does: run new code,
/// give a comparison a new outcome, have a new kind of answer, or cost more. Each input must pass
/// `NewTests::vet`, and their number is limited. If the format has test cases, small cases are
/// packed into few files.
void propose_coverage_tests(HardenContext& context, const Corpus& corpus, NewTests& new_tests,
                            Deadline deadline);

}  // namespace gavel
