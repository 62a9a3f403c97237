#pragma once

#include <string>

#include "judge/model/stress_result.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// The diagnosis under a heading; empty if there is none.
std::string format_diagnosis(const Counterexample& counterexample, const Style& style);

/// The verdict and its reason; the input and both outputs, or the dialogue, unindented so that they
/// can be copied; and the diagnosis. A long text is cut, and says so. Safe to print on a terminal.
std::string format_counterexample(const Counterexample& counterexample, const Style& style);

/// What `gavel stress` prints.
std::string format_stress_result(const StressResult& result, std::uint64_t seed,
                                 const Style& style);

}  // namespace gavel
