#pragma once

#include <optional>
#include <string>

#include "judge/contest/contest.hpp"

namespace gavel {

/// "2026-03-01T09:30:00.000+00:00". Python before 3.11 cannot read a zone written as "Z".
std::string api_time(Moment moment);
/// "1:05:00.000", "-0:00:30.250".
std::string api_reltime(Millis span);
/// Reads a TIME of the Contest API, also as ISO 8601, YAML and `date` spell it: with a space for
/// the T, without seconds, or with a zone such as "+0200" or "UTC". Absent if it has no zone.
std::optional<Moment> parse_api_time(const std::string& text);
/// Reads a RELTIME that is not negative.
std::optional<Millis> parse_api_reltime(const std::string& text);

}  // namespace gavel
