#pragma once

#include "judge/grading/engine.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/verification.hpp"

namespace gavel {

struct VerifyOptions {
  /// Runs a slow example on every test, even once its rules are settled.
  bool all_tests = false;
  /// Takes an example's unchanged results from the cache.
  bool reuse_results = true;
  Progress progress;
};

/// Prepares a loaded problem and runs every check of docs/setter.md on it. A fault of the problem
/// is a failed check, never an exception.
Verification verify(Engine& engine, Problem& problem, const VerifyOptions& options = {});

/// The verification of a package that cannot be read.
Verification unreadable_package(const std::string& name, const Diagnostic& fault);

}  // namespace gavel
