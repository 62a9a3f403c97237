#pragma once

#include "judge/cli/command.hpp"
#include "judge/server/dispatch/scheduler.hpp"

namespace gavel {

/// --nats, and the files that it may need; for the server and for workers.
void declare_nats_flags(Arguments& arguments, NatsOptions& options);

/// The flags that say where `gavel serve` runs its jobs: --jobs, --lease and the --nats flags.
class DispatchFlags {
 public:
  void declare(Arguments& arguments);
  /// The options that the flags give. With --nats, it also reads $GAVEL_WORKER_TOKEN. Throws
  /// UserError.
  SchedulerOptions options() const;

 private:
  std::optional<std::int64_t> jobs_;
  std::optional<std::int64_t> replicas_;
  std::optional<double> lease_;
  NatsOptions nats_;
};

}  // namespace gavel
