#pragma once

#include <string>

#include "judge/grading/engine.hpp"
#include "judge/worker/job.hpp"

namespace gavel {

/// Finds this machine's languages and protections, and measures its speed. An empty name stands for
/// the host's. There are never more slots than the sandbox has.
WorkerProfile make_profile(Engine& engine, std::string name, int slots);

}  // namespace gavel
