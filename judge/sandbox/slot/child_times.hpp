#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace gavel::slot {

/// Follows the CPU time of each process of a submission. The kernel adds a child's time to its
/// parent's only if the parent waits for it, so a parent that ignores SIGCHLD would have its
/// children work for free.
class ChildTimes {
 public:
  /// `accounted` is the CPU time of the whole run as the kernel has it.
  void look(int host_proc, const std::vector<std::string>& processes,
            std::chrono::microseconds accounted);

  /// The sum of what each process had used when it was last seen. It is never too high.
  std::chrono::microseconds cpu() const { return total_; }

  /// Whether the kernel has lost some child's time. Other children may then have come and gone
  /// between two looks.
  bool some_went_unaccounted() const { return looks_with_loss_ >= 3; }

 private:
  std::map<std::string, std::chrono::microseconds> last_seen_;
  std::chrono::microseconds total_{};
  int looks_with_loss_ = 0;  ///< In a row. One look may miss a child as its parent reaps it.
};

}  // namespace gavel::slot
