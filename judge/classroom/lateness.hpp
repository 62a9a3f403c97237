#pragma once

#include <string>

#include "judge/base/units.hpp"

namespace gavel {

/// The heading of the roster's column in which a teacher states lateness.
inline constexpr const char* kDaysLateHeading = "days late";
inline constexpr int kMostDaysLate = 100'000;

/// How long after the deadline some work came, as exactly as its source tells. On time by default.
struct Lateness {
  Duration least{};
  Duration most{};
  std::string source;  ///< A sentence for the teacher: where the bounds come from.
};

/// Work that is at least this late, with no upper bound.
Lateness late_by_at_least(Duration least, std::string source);

/// Reads the status in Moodle's worksheet, such as "Submitted for grading - 2 days 3 hours late".
/// Moodle drops all but the two largest units. A length of time in a language that is not known
/// here gives no bounds at all.
Lateness parse_moodle_status(const std::string& status);

}  // namespace gavel
