#pragma once

#include "judge/sandbox/slot/launch.hpp"

namespace gavel::slot {

/// Starts the program and watches it until it ends or exceeds a limit, or until the judge sends a
/// message or closes the channel. On return, none of the program's processes is left.
RunUsage supervise(const Launch& launch);
/// The same for a program that `start` makes a child of the caller.
RunUsage supervise(const Launch& launch, const std::function<Child()>& start);

}  // namespace gavel::slot
