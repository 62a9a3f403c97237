#pragma once

#include "judge/server/dispatch/scheduler.hpp"
#include "judge/server/http/router.hpp"
#include "judge/store/store.hpp"

namespace gavel {

/// The routes of worker/wire.hpp, which need the workers' token; /metrics, for organisers; and
/// /health, for anyone.
void add_worker_routes(Router& router, Scheduler& scheduler, Store& store);

}  // namespace gavel
