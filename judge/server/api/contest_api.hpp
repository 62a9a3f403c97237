#pragma once

#include "judge/server/http/router.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

/// The ICPC Contest API, release 2026-01, under /api/ (docs/contest-api.md). Call it before the
/// site starts.
void add_contest_api(Router& router, Site& site);

}  // namespace gavel
