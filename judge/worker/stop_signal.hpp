#pragma once

#include <stop_token>
#include <thread>

namespace gavel {

/// Turns the first SIGTERM or SIGINT into a request to stop; the same signal again ends the process
/// at once. There may be one at a time.
class StopSignal {
 public:
  StopSignal();
  ~StopSignal();

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace gavel
