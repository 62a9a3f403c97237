#include "judge/search/first_hit.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>

#include "judge/base/parallel.hpp"

namespace gavel {
namespace {

class HitSearch {
 public:
  HitSearch(std::size_t begin, std::size_t end, const HitOptions& options, const HitTest& attempt)
      : options_(options), attempt_(attempt), next_(begin), end_(end) {}

  void work() {
    std::unique_lock lock(mutex_);
    while (next_ < end_ && !(options_.enough && options_.enough())) {
      const std::size_t index = next_++;
      const std::stop_token stop = running_[index].get_token();
      lock.unlock();
      bool is_hit = true;
      std::exception_ptr error;
      try {
        is_hit = attempt_(index, stop);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      running_.erase(index);
      if (is_hit && index < end_) {
        hit_ = index;
        error_ = error;
        end_at(index);
      }
    }
  }

  void cancel() {
    const std::lock_guard lock(mutex_);
    hit_.reset();
    error_ = nullptr;
    end_at(0);
  }

  std::optional<std::size_t> result() {
    const std::lock_guard lock(mutex_);
    if (error_) std::rethrow_exception(error_);
    return hit_;
  }

 private:
  void end_at(std::size_t end) {
    end_ = end;
    for (auto& [index, source] : running_) {
      if (index >= end) source.request_stop();
    }
  }

  const HitOptions& options_;
  const HitTest& attempt_;
  std::mutex mutex_;
  std::size_t next_;
  std::size_t end_;
  std::map<std::size_t, std::stop_source> running_;
  std::optional<std::size_t> hit_;
  std::exception_ptr error_;
};

}  // namespace

std::optional<std::size_t> first_hit(std::size_t begin, std::size_t end, const HitOptions& options,
                                     const HitTest& attempt) {
  if (begin >= end) return std::nullopt;
  HitSearch search(begin, end, options, attempt);
  const std::stop_callback on_stop(options.stop, [&] { search.cancel(); });
  const std::size_t threads = std::min<std::size_t>(std::max(options.jobs, 1), end - begin);
  parallel_for(threads, static_cast<int>(threads), [&](std::size_t) { search.work(); });
  return search.result();
}

}  // namespace gavel
