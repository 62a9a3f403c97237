#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "judge/grading/engine.hpp"
#include "judge/queue/nats_options.hpp"
#include "judge/server/dispatch/ledger.hpp"
#include "judge/server/dispatch/status.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {

struct DispatchOptions {
  /// Jobs that this process runs at once; 0 leaves all to remote workers.
  int jobs = core_count();
  /// Remote workers can join if `nats.urls` is set, which needs a `worker_token`.
  NatsOptions nats;
  std::string worker_token;
  /// A worker that is silent for this long loses its jobs.
  Duration lease = std::chrono::seconds(20);
  /// A job that was started this often without a result ends as JE.
  int max_tries = 5;
};

/// Decides which job is published next, hands jobs to workers, and records what they return. Safe
/// to share between threads.
class Dispatcher {
 public:
  /// Both must outlive it. Throws UserError if the options are unusable.
  Dispatcher(Ledger& ledger, Engine& engine, DispatchOptions options);
  /// Abandons running jobs; open judgings are taken up again by the next start.
  ~Dispatcher();

  /// Starts judging, with whatever is open. The ledger is not called before this.
  void start();
  /// Call after storing new judgings, with no lock held that the ledger takes. It reads them from
  /// the ledger, and waits for nothing else.
  void wake();
  /// Forgets a judging that is no longer wanted, and stops the work on it. Saves time only: the
  /// ledger's refusal to begin or finish it has the same effect.
  void cancel(std::int64_t judging_id);

  /// Queues a trial or a search, which is not stored and does not survive a restart. `done` is
  /// called once, on another thread, unless the dispatcher is destroyed first.
  void run(Job job, const std::string& owner, std::function<void(const Outcome&)> done);

  DispatchStatus status() const;
  /// The ids of the languages that some worker has now, sorted.
  std::vector<std::string> languages() const;
  /// Whether some worker is there, and jobs can reach it.
  bool can_judge() const;
  /// In Prometheus' text format.
  std::string metrics() const;
  /// Whether remote workers may join, and this is their token.
  bool admits(std::string_view token) const;

  /// What the worker routes call.
  Coordinator& coordinator();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
