#pragma once

#include <vector>

#include "judge/authoring/harden/suspects.hpp"

// A hole is a program that passes the problem's tests, and fails on an input of the pool.

namespace gavel {

/// Proposes as few tests as it can to reject the holes that no new test rejects yet.
void close_holes(HardenContext& context, std::vector<CompiledSuspect*> holes, InputPool& pool,
                 NewTests& new_tests, Deadline deadline);

/// Gives each hole a counterexample, which is shrunk as far as the time allows.
void prove_holes(HardenContext& context, const std::vector<CompiledSuspect*>& holes,
                 InputPool& pool, NewTests& new_tests, Deadline deadline);

/// The accepted solutions that fail a test or a new input. For a new input, the result has a
/// counterexample.
std::vector<Suspect> failing_accepted(HardenContext& context, const SolutionSet& accepted,
                                      Deadline deadline);

}  // namespace gavel
