#pragma once

#include <string>
#include <vector>

#include "judge/model/verification.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// The solutions, a table of their verdicts by test, the checks and the conclusion.
std::string format_verification(const Verification& verification, const Style& style);

/// One line on several problems: how many are ready, and which are not.
std::string format_readiness(const std::vector<Verification>& verifications, const Style& style);

/// What `gavel verify --json` prints.
std::string verification_json(const std::vector<Verification>& verifications);

/// One suite for each problem, with a case for each check and each example.
std::string verification_junit(const std::vector<Verification>& verifications);

/// For each of the problem's tests, the example's result; null where it was not run.
std::vector<const TestResult*> results_by_test(const Verification& verification,
                                               const ExampleRun& run);

}  // namespace gavel
