#pragma once

#include "judge/contest/records.hpp"

namespace gavel {

/// What the changes do to the records, in a sentence for each contest, problem and account. Only an
/// account's own entries hold its name, so that erasing it can clear them.
std::vector<LogEntry> log_entries(const Records& records, const Changes& changes, Id actor,
                                  Moment now);

}  // namespace gavel
