#pragma once

#include "judge/authoring/harden/new_tests.hpp"
#include "judge/coverage/corpus.hpp"

namespace gavel {

/// Proposes the inputs of the corpus that add the most to the problem's tests, the best first.
/// Where an input holds several test cases, the small ones are packed into few files.
void propose_coverage_tests(HardenContext& context, const Corpus& corpus, NewTests& new_tests,
                            Deadline deadline);

}  // namespace gavel
