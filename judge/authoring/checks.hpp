#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "judge/base/hash.hpp"
#include "judge/grading/grader.hpp"
#include "judge/model/verification.hpp"
#include "judge/testdata/test_maker.hpp"

// The checks of `gavel verify`. Each fills in the summary and the findings of its result, and may
// throw a UserError, which becomes one more finding.
namespace gavel {

/// What the checks look at: a prepared problem whose examples have been run.
struct Inspection {
  const Problem& problem;
  const PreparedGrader& grader;
  TestMaker& maker;
  /// One for each of the problem's examples.
  const std::vector<ExampleRun>& runs;
  /// When the last test was made.
  std::chrono::system_clock::time_point made_at;
  Progress progress;
  bool reuse_findings = true;
};

using Findings = std::vector<Diagnostic>;

/// Takes the findings from the cache, or calls `find` and keeps them there. The key must hold all
/// that they depend on, their places included.
Findings remembered(const Inspection& inspection, Hash& key, const std::function<Findings()>& find);

/// Calls `find` for the indices below `count` on all cores, and adds what it finds in order.
void find_in_parallel(const Inspection& inspection, std::size_t count, VerificationCheck& check,
                      const std::function<Findings(std::size_t)>& find);

Diagnostic as_warning(Diagnostic diagnostic);
void skip_check(VerificationCheck& check, std::string why);

// package_checks.cpp
void check_package(const Problem& problem, VerificationCheck& check);
void check_unsupported(const Inspection& inspection, VerificationCheck& check);
void check_self_tests(const Inspection& inspection, VerificationCheck& check);
void check_checker(const Inspection& inspection, VerificationCheck& check);

// input_checks.cpp
void check_inputs(const Inspection& inspection, VerificationCheck& check);
void check_bounds(const Inspection& inspection, VerificationCheck& check);
void check_duplicates(const Inspection& inspection, VerificationCheck& check);
void check_generators(const Inspection& inspection, VerificationCheck& check);
void check_lock(const Inspection& inspection, VerificationCheck& check);

// answer_checks.cpp
void check_samples(const Inspection& inspection, VerificationCheck& check);
void check_answer_sizes(const Inspection& inspection, VerificationCheck& check);
void check_answer_variety(const Inspection& inspection, VerificationCheck& check);
void check_strength(const Inspection& inspection, VerificationCheck& check);

// example_checks.cpp
void check_accepted(const Inspection& inspection, VerificationCheck& check);
void check_verdicts(const Inspection& inspection, VerificationCheck& check);
void check_time_limit(const Inspection& inspection, VerificationCheck& check);
/// The least limit that leaves the margin above the fast examples; absent if one never finished.
std::optional<Duration> suggest_time_limit(const Inspection& inspection);

}  // namespace gavel
