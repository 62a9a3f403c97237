#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "judge/model/result.hpp"

namespace gavel {

/// Runs tests on several threads before their results are asked for. The caller takes the results
/// in order, as if running the tests one by one, so no verdict can depend on which finished first.
class TestQueue {
 public:
  using Run = std::function<TestResult(std::size_t index, const std::stop_token& stop)>;

  /// With one job, nothing runs ahead and no thread is started.
  TestQueue(std::size_t count, int jobs, Run run, std::stop_token stop);
  /// Cancels what is still running.
  ~TestQueue();

  /// Waits for a test, and gives up the earlier ones that were not taken. Indices must rise.
  TestResult take(std::size_t index);

 private:
  struct Finished {
    TestResult result;
    std::exception_ptr failure;
  };

  void work();
  /// Expects the mutex to be held.
  void give_up_before(std::size_t index);

  std::size_t count_;
  Run run_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::size_t next_ = 0;
  std::size_t wanted_ = 0;
  std::map<std::size_t, std::stop_source> running_;
  std::map<std::size_t, Finished> finished_;
  std::vector<std::jthread> workers_;
};

}  // namespace gavel
