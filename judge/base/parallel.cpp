#include "judge/base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <sched.h>

namespace gavel {

int core_count() {
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  std::mutex mutex;
  std::size_t next = 0;
  std::size_t first_failed = count;
  std::exception_ptr failure;
  auto take_turns = [&] {
    std::unique_lock lock(mutex);
    while (next < count && !failure) {
      const std::size_t index = next++;
      lock.unlock();
      std::exception_ptr thrown;
      try {
        work(index);
      } catch (...) {
        thrown = std::current_exception();
      }
      lock.lock();
      if (thrown && index < first_failed) {
        first_failed = index;
        failure = thrown;
      }
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < std::min<std::size_t>(count, jobs); ++i) {
      others.emplace_back(take_turns);
    }
    take_turns();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gavel
