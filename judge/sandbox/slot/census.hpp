#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// What the caller's living descendants use at one moment.
struct Census {
  std::uint64_t memory = 0;  ///< Resident, swapped out, and page tables.
  int tasks = 0;
  std::chrono::microseconds cpu{};      ///< With their dead children's; in clock ticks.
  std::chrono::microseconds starved{};  ///< Spent waiting for a core; only if asked for.
};

/// `host_proc` is the /proc of the host. With `many_processes` off, it looks no further than the
/// caller's children, and leaves out `cpu`.
Census take_census(int host_proc, bool many_processes, bool with_starvation);

}  // namespace gavel::slot
