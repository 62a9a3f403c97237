#pragma once

#include "judge/sandbox/slot/launch.hpp"

namespace gavel::slot {

/// Starts the program and watches it until it ends, passes a limit, or the judge speaks or goes.
/// On return nothing of it is left running.
RunUsage supervise(const Launch& launch);
/// The same for a program that `start` makes a child of the caller.
RunUsage supervise(const Launch& launch, const std::function<Child()>& start);

}  // namespace gavel::slot
