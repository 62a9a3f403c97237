#pragma once

#include <string>

#include "judge/model/stress_result.hpp"

namespace gavel {

/// What `gavel stress --json` prints.
std::string stress_json(const StressResult& result, std::uint64_t seed);

}  // namespace gavel
