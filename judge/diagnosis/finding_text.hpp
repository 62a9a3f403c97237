#pragma once

#include <string>

#include "judge/running/sanitizers/finding.hpp"

namespace gavel {

/// The finding's place and cause, then its line of source and the nearest calls, on indented lines.
std::string format_finding(const Finding& finding);

}  // namespace gavel
