#pragma once

#include <optional>
#include <string>

#include "judge/contest/contest.hpp"

namespace gavel {

/// "2026-03-01T09:30:00.000+00:00". Python before 3.11 cannot read a zone written as "Z".
std::string api_time(Moment moment);
/// "1:05:00.000", "-0:00:30.250".
std::string api_reltime(Millis span);
/// Absent if it is not a TIME of the Contest API.
std::optional<Moment> parse_api_time(const std::string& text);

}  // namespace gavel
