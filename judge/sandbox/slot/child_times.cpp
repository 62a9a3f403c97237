#include "judge/sandbox/slot/child_times.hpp"

#include <utility>

#include "judge/sandbox/slot/census.hpp"

namespace gavel::slot {

void ChildTimes::look(int host_proc, const std::vector<std::string>& processes,
                      std::chrono::microseconds accounted) {
  for (const std::string& process : processes) {
    // A census may miss a process, so none is forgotten. A reused id then counts too little.
    std::chrono::microseconds& known = last_seen_[process];
    const std::chrono::microseconds now = std::max(known, running_time(host_proc, process));
    total_ += now - std::exchange(known, now);
  }
  if (some_went_unaccounted()) return;
  // The kernel rounds four figures of each process down to ticks of 10 ms.
  const auto rounding = std::chrono::milliseconds(40) * (std::ssize(processes) + 1);
  looks_with_loss_ = total_ > accounted + rounding ? looks_with_loss_ + 1 : 0;
}

}  // namespace gavel::slot
