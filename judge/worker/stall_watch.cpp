#include "judge/worker/stall_watch.hpp"

#include <utility>

namespace gavel {
namespace {

constexpr std::chrono::milliseconds kLookInterval{100};
/// The least by which a limit on wall time exceeds the one on CPU time.
constexpr std::chrono::milliseconds kShortestStall{500};

}  // namespace

StallWatch::StallWatch()
    : thread_([this](const std::stop_token& stop) {
        while (pause_for(kLookInterval, stop)) stalls();
      }) {}

std::uint64_t StallWatch::stalls() {
  const std::lock_guard lock(mutex_);
  const auto now = LeaseClock::now();
  if (now - std::exchange(last_look_, now) >= kShortestStall) ++stalls_;
  return stalls_;
}

}  // namespace gavel
