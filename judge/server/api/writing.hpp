#pragma once

#include "judge/server/http/router.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

/// The Contest API's POST of submissions and clarifications, and its PATCH of a contest.
void add_api_writing(Router& router, Site& site);

}  // namespace gavel
