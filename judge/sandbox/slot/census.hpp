#pragma once

#include <sys/types.h>

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// What the caller's living descendants use at one moment.
struct Census {
  std::vector<std::string> processes;  ///< As folders of the host's /proc.
  std::uint64_t memory = 0;            ///< Resident, swapped out, and page tables.
  int tasks = 0;
  int living = 0;  ///< The processes, without those that have ended and wait to be reaped.
  std::chrono::microseconds cpu{};  ///< With their dead children's; in clock ticks.
  /// Some thread is running, or is waiting for a core or for the disk.
  bool active = false;
};

/// `host_proc` is the /proc of the host. With `many_processes` off, it looks no further than the
/// caller's children, and leaves out `cpu`.
Census take_census(int host_proc, bool many_processes);

/// As `Census::memory`, but a page that several of the processes share counts once.
std::uint64_t unshared_memory(int host_proc, const std::vector<std::string>& processes);

/// The time for which the process's living threads have run.
std::chrono::microseconds running_time(int host_proc, const std::string& process);

/// Whether the processes are known to have closed all their descriptors of the pipe.
bool have_closed_pipe(int host_proc, const std::vector<std::string>& processes, ino_t pipe);

}  // namespace gavel::slot
