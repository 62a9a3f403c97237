#pragma once

#include <vector>

#include "judge/search/referee.hpp"
#include "judge/search/stress.hpp"

namespace gavel {

/// Gives the counterexample its diagnosis, if `options.source` is set. `pattern` is the test that
/// it was found as, or shrunk from.
void explain_failure(Referee& referee, const Executable& submission, const Test& pattern,
                     const StressOptions& options, Counterexample& example);

/// Turns a failed test of the problem into a counterexample with a diagnosis, without shrinking it.
/// It needs neither a spec nor a reference. Only the jury may see the result.
Counterexample explain_own_test(const Grader& grader, const Executable& submission,
                                const Test& test, const TestResult& failure,
                                const StressOptions& options);

/// Recipes for the largest inputs of the spec, in the few shapes that most often make a program
/// slow: random, sorted, reversed, equal and largest values.
std::vector<spec::Request> largest_input_recipes(const spec::Spec& spec, const std::string& group,
                                                 std::uint64_t seed);

}  // namespace gavel
