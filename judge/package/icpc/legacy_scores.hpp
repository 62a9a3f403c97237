#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/model/problem.hpp"

namespace gavel {

bool has_flag(const LegacyGrading& rules, std::string_view flag);
/// How the default grader combines scores: "sum", "avg", "min" or "max".
std::string score_mode(const LegacyGrading& rules);

/// The score of a legacy group all of whose tests pass, from its subgroups' `max_score`. Absent if
/// a program decides it.
std::optional<double> best_legacy_score(const Problem& problem, const Group& group);

}  // namespace gavel
