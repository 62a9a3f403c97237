#pragma once

#include "judge/grading/test_runner.hpp"

namespace gavel {

void remember_outcome(Cache& cache, const std::string& key, const TestOutcome& outcome);
std::optional<TestOutcome> recall_outcome(Cache& cache, const std::string& key);

}  // namespace gavel
