#pragma once

#include "judge/server/dispatch/dispatcher.hpp"
#include "judge/server/http/router.hpp"

namespace gavel {

/// The routes of worker/wire.hpp, which need the workers' token; /metrics, for organisers; and
/// /health, for anyone.
void add_worker_routes(Router& router, Dispatcher& dispatcher);

}  // namespace gavel
