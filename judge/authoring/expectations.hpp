#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/verification.hpp"

// What an example's rules say about its results. Nothing here runs a program.
namespace gavel {

/// The results of the run on the tests that the rule covers, in judging order. The run must have a
/// result.
std::vector<const TestResult*> covered_results(const Problem& problem, const Expectation& rule,
                                               const ExampleRun& run);

/// Whether more of the tests that the rule covers are worth running, though they may be slow.
bool is_unsettled(const Problem& problem, const Expectation& rule, const ExampleRun& run);

/// How the run breaks the example's rules. `best_score` is what a partial score falls short of.
std::vector<std::string> find_breaches(const Problem& problem, const Example& example,
                                       const ExampleRun& run, std::optional<double> best_score);

}  // namespace gavel
