#pragma once

#include <atomic>

#include "judge/server/dispatch/desk.hpp"
#include "judge/server/dispatch/ledger.hpp"

namespace gavel {

/// Answers workers, and records what they return. It never calls the ledger under the desk's lock.
class Registrar : public Coordinator {
 public:
  /// `standing` holds the stream and the lease that all orders name.
  Registrar(Desk& desk, Ledger& ledger, Orders standing)
      : desk_(desk), ledger_(ledger), standing_(std::move(standing)) {}

  /// Until this is called, with the open judgings on the board, workers are told to come back.
  /// `local_worker_id` is empty if the server has no worker of its own.
  void open(std::string local_worker_id);
  /// Forgets silent workers, ends their leases, and records the jobs that are out of tries as JE.
  void sweep();
  /// Keeps a line for the organiser.
  void notify(const std::string& notice);

  Orders report(const Heartbeat& heartbeat) override;
  Claim claim(const std::string& worker_id, const std::string& job_id) override;
  void finish(const std::string& worker_id, const std::string& job_id,
              const Outcome& outcome) override;
  void give_back(const std::string& worker_id, const std::string& job_id,
                 const std::string& fault) override;
  Blob fetch(const std::string& hash) override;

 private:
  void require_open() const;
  /// With the lock held: null unless the job is leased to this worker.
  Ticket* held_by(const std::string& worker_id, const std::string& job_id);
  /// With the lock held: ends the current try, and queues the job for another.
  void try_again(Ticket& ticket, const std::string& fault);
  void record(const std::string& job_id, const Outcome& outcome, const std::string& worker_name);
  void give_up_exhausted();

  Desk& desk_;
  Ledger& ledger_;
  const Orders standing_;
  std::string local_worker_id_;
  std::atomic<bool> open_ = false;
};

}  // namespace gavel
