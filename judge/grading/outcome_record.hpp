#pragma once

#include "judge/running/test_outcome.hpp"

namespace gavel {

void remember_outcome(Cache& cache, const std::string& key, const TestOutcome& outcome);
std::optional<TestOutcome> recall_outcome(Cache& cache, const std::string& key);

}  // namespace gavel
