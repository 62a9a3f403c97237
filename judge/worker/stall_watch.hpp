#pragma once

#include <cstdint>
#include <mutex>
#include <thread>

#include "judge/base/pause.hpp"
#include "judge/queue/queue.hpp"

namespace gavel {

/// Notices when this process has stood still for half a second or more, as in a paused container or
/// virtual machine. Safe to share between threads.
class StallWatch {
 public:
  StallWatch();

  /// How often that has happened, up to this very moment.
  std::uint64_t stalls();

 private:
  std::mutex mutex_;
  LeaseClock::time_point last_look_ = LeaseClock::now();
  std::uint64_t stalls_ = 0;
  std::jthread thread_;
};

}  // namespace gavel
