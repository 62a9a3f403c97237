#pragma once

#include <string>
#include <vector>

#include <boost/json/array.hpp>

#include "judge/model/checkup.hpp"
#include "judge/report/terminal.hpp"

namespace gavel {

/// The heading and a table of the checks, with each remedy under the check that it mends.
std::string format_checkups(const char* heading, const std::vector<Checkup>& checkups,
                            const Style& style);

/// The `protections` or `languages` of `doctor --json`.
boost::json::array to_json(const std::vector<Checkup>& checkups);

}  // namespace gavel
