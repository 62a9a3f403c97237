#include "judge/grading/test_queue.hpp"

#include <algorithm>

namespace gavel {

TestQueue::TestQueue(std::size_t count, int jobs, Run run, std::stop_token stop)
    : count_(count), run_(std::move(run)), stop_(std::move(stop)) {
  if (jobs <= 1 || count <= 1) return;
  for (std::size_t i = 0; i < std::min<std::size_t>(jobs, count); ++i) {
    workers_.emplace_back([this] { work(); });
  }
}

TestQueue::~TestQueue() {
  const std::lock_guard lock(mutex_);
  give_up_before(count_);
}

TestResult TestQueue::take(std::size_t index) {
  if (workers_.empty()) return run_(index, stop_);
  std::unique_lock lock(mutex_);
  give_up_before(index);
  arrived_.wait(lock, [&] { return finished_.contains(index); });
  Finished finished = std::move(finished_.extract(index).mapped());
  if (finished.failure) std::rethrow_exception(finished.failure);
  return std::move(finished.result);
}

void TestQueue::give_up_before(std::size_t index) {
  wanted_ = index;
  next_ = std::max(next_, index);
  for (auto& [running, source] : running_) {
    if (running < index) source.request_stop();
  }
}

void TestQueue::work() {
  std::unique_lock lock(mutex_);
  while (next_ < count_) {
    const std::size_t index = next_++;
    std::stop_source source = running_[index];
    lock.unlock();
    Finished finished;
    try {
      const std::stop_callback pass_on(stop_, [&] { source.request_stop(); });
      finished.result = run_(index, source.get_token());
    } catch (...) {
      finished.failure = std::current_exception();
    }
    lock.lock();
    running_.erase(index);
    finished_.emplace(index, std::move(finished));
    if (index == wanted_) arrived_.notify_one();
  }
}

}  // namespace gavel
