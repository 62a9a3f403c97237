#pragma once

#include "judge/server/http/router.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

inline const std::string kApiContestPattern = "/api/contests/:contest";

/// Every GET of the Contest API but the event feed.
void add_api_reading(Router& router, Site& site);

}  // namespace gavel
