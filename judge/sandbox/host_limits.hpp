#pragma once

#include "judge/sandbox/sandbox.hpp"

// Tells the machine's faults from a program's own. Each check throws a HostError that names the
// limit. No check relies only on what a program printed, or a contestant could turn any verdict
// into JE.
namespace gavel {

/// For a run that failed: checks that the machine could give it all that `limits` promise.
void check_host_limits(const RunLimits& limits, const RunResult& run);

/// Checks that a program could start its threads. A pass is remembered for a second.
void check_room_for_threads(const RunLimits& limits);

/// For a run whose working folder is on the host's disk: checks that the disk had room.
void check_disk_room(const fs::path& work, const RunLimits& limits, const RunResult& run);

/// Whether a temporary fault of the machine, such as a signal from outside, could have caused this
/// failure. The run is then worth a second try.
bool may_be_passing_trouble(const RunResult& run);

/// How many processes the kernel has killed for want of memory since the machine started.
std::int64_t out_of_memory_kills();

}  // namespace gavel
