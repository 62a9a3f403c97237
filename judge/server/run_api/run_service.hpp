#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "judge/server/dispatch/scheduler.hpp"
#include "judge/server/http/router.hpp"
#include "judge/server/site/rate_limit.hpp"

namespace gavel {

inline constexpr std::size_t kUnfinishedRunLimit = 1000;
inline constexpr Bytes kUnfinishedRunBytes = 256 * kMiB;

enum class RunProtocol { Judge0, Jobe };

/// What Judge0's and Jobe's routes share: the token, the limits, and the way to the scheduler. Safe
/// to share between threads.
class RunService : public std::enable_shared_from_this<RunService> {
 public:
  struct Order {
    Job job;
    std::function<void(const Outcome&)> done;
    std::function<void()> begun;
  };

  RunService(Scheduler& scheduler, std::string token);

  Scheduler& scheduler() const { return scheduler_; }

  /// A route below the protocol's path, which refuses a wrong token before it reads the body.
  /// `line` is a method and a pattern: "GET /languages".
  Route route(RunProtocol protocol, const std::string& line,
              std::function<HttpResponse(const HttpRequest&)> handler);

  /// Queues all of the orders, or returns false if the queue lacks room for them all.
  bool start(std::vector<Order> orders);

 private:
  void admit(RunProtocol protocol, const HttpRequest& head);

  Scheduler& scheduler_;
  const std::string token_;
  RateLimit wrong_tokens_;
  RateLimit requests_;
  std::mutex mutex_;
  std::size_t unfinished_ = 0;
  Bytes unfinished_bytes_ = 0;
};

/// The size of all the files that an API run brings.
Bytes size_of_run(const Job& job);

void add_judge0_routes(Router& router, const std::shared_ptr<RunService>& service);
void add_judge0_info_routes(Router& router, const std::shared_ptr<RunService>& service);
void add_jobe_routes(Router& router, const std::shared_ptr<RunService>& service);

}  // namespace gavel
