#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace gavel::testing {

/// Whether the condition comes true in a time that is ample even on a busy machine.
inline bool eventually(const std::function<bool()>& condition,
                       std::chrono::seconds patience = std::chrono::minutes(3),
                       std::chrono::microseconds pause = std::chrono::milliseconds(20)) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace gavel::testing
