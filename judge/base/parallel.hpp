#pragma once

#include <cstddef>
#include <functional>

namespace gavel {

/// The cores that this process may use.
int core_count();

/// Calls `work(0)` to `work(count - 1)`, started in that order, on up to `jobs` threads. After an
/// exception no more are started, and the one with the lowest index is rethrown.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

/// A callback that learns how far a long job is: `done` of `total` steps. Any thread may call it,
/// but only one at a time.
using Progress = std::function<void(const char* stage, std::size_t done, std::size_t total)>;

}  // namespace gavel
