#include "judge/server/dispatch/dispatcher.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/server/dispatch/intake.hpp"
#include "judge/server/dispatch/publisher.hpp"
#include "judge/server/dispatch/registrar.hpp"
#include "judge/worker/profile.hpp"
#include "judge/worker/worker.hpp"

namespace gavel {
namespace {

constexpr int kSweepsPerLease = 8;

std::unique_ptr<Queue> remote_queue_for(const DispatchOptions& options) {
  if (options.nats.urls.empty()) {
    if (options.jobs > 0) return nullptr;
    throw UserError({}, "with --jobs 0 and no NATS, nothing would be judged",
                    "add --nats URL, and start `gavel worker` on other machines");
  }
  if (options.worker_token.empty()) {
    throw UserError({}, "remote workers need a token", "set GAVEL_WORKER_TOKEN");
  }
  return connect_nats_queue(options.nats);
}

}  // namespace

struct Dispatcher::State {
  State(Ledger& the_ledger, Engine& the_engine, DispatchOptions the_options)
      : ledger(the_ledger), engine(the_engine), options(std::move(the_options)) {}

  void add(std::vector<Ticket> tickets);
  void read_ledger();
  void start_local_worker(const WorkerProfile& profile);
  void keep_sweeping(const std::stop_token& stop);

  Ledger& ledger;
  Engine& engine;
  const DispatchOptions options;
  Desk desk{options.lease, options.max_tries};
  Registrar registrar{desk, ledger, {.stream = options.nats.stream, .lease = options.lease}};
  Intake intake{ledger, engine.toolchain};
  JobRunner runner{engine, [this](const std::string& hash) { return stored_blob(ledger, hash); }};
  std::unique_ptr<Queue> local_queue = make_embedded_queue();
  std::unique_ptr<Queue> remote_queue = remote_queue_for(options);

  std::atomic<bool> started = false;
  std::mutex reading;
  std::int64_t last_read = 0;

  // These run threads that use all of the above.
  std::optional<Worker> local_worker;
  std::optional<Publisher> local_publisher;
  std::optional<Publisher> remote_publisher;
  std::jthread sweeper;
};

void Dispatcher::State::add(std::vector<Ticket> tickets) {
  const std::lock_guard lock(desk.mutex);
  for (Ticket& ticket : tickets) desk.board.add(std::move(ticket), LeaseClock::now());
  desk.announce();
}

void Dispatcher::State::read_ledger() {
  const std::lock_guard lock(reading);
  std::vector<Ticket> tickets;
  for (OpenJudging& judging : ledger.open_judgings(last_read)) {
    tickets.push_back(intake.of_judging(std::move(judging)));
  }
  if (tickets.empty()) return;
  last_read = tickets.back().judging_id;
  add(std::move(tickets));
}

void Dispatcher::State::start_local_worker(const WorkerProfile& profile) {
  local_worker.emplace(registrar, *local_queue, profile, registrar.report({.profile = profile}),
                       std::bind_front(&JobRunner::run, &runner),
                       // Its faults reach the organiser when it gives the job back.
                       [](const std::string& /*fault*/) {});
  local_publisher.emplace(desk, *local_queue, Publisher::Audience::Local, options.lease);
}

void Dispatcher::State::keep_sweeping(const std::stop_token& stop) {
  while (pause_for(options.lease / kSweepsPerLease, stop)) {
    try {
      read_ledger();  // In case a `wake` has failed.
      registrar.sweep();
    } catch (const std::exception& error) {
      registrar.notify(fmt::format("The record of judgings failed: {}", error.what()));
    }
  }
}

Dispatcher::Dispatcher(Ledger& ledger, Engine& engine, DispatchOptions options)
    : state_(std::make_unique<State>(ledger, engine, std::move(options))) {}

Dispatcher::~Dispatcher() = default;

void Dispatcher::start() {
  State& state = *state_;
  state.started = true;
  state.read_ledger();
  if (state.options.jobs > 0) {
    const WorkerProfile profile = make_profile(state.engine, "server", state.options.jobs);
    state.registrar.open(profile.id);
    state.start_local_worker(profile);
  } else {
    state.registrar.open("");
  }
  if (state.remote_queue) {
    state.remote_publisher.emplace(state.desk, *state.remote_queue, Publisher::Audience::Remote,
                                   state.options.lease);
  }
  state.sweeper = std::jthread(std::bind_front(&State::keep_sweeping, &state));
}

void Dispatcher::wake() {
  if (state_->started) state_->read_ledger();
}

void Dispatcher::cancel(std::int64_t judging_id) {
  Desk& desk = state_->desk;
  const std::string prefix = judging_job_prefix(judging_id);
  const std::lock_guard lock(desk.mutex);
  const auto found = desk.board.tickets().lower_bound(prefix);
  if (found == desk.board.tickets().end() || !found->first.starts_with(prefix)) return;
  desk.board.remove(std::string(found->first));
  desk.announce();
}

void Dispatcher::run(Job job, const std::string& owner, std::function<void(const Outcome&)> done) {
  Ticket ticket = state_->intake.of_job(std::move(job), owner);
  ticket.done = std::move(done);
  state_->add({std::move(ticket)});
}

DispatchStatus Dispatcher::status() const {
  DispatchStatus status = status_of(state_->desk);
  status.uses_nats = state_->remote_queue != nullptr;
  return status;
}

std::vector<std::string> Dispatcher::languages() const {
  const std::lock_guard lock(state_->desk.mutex);
  std::set<std::string> ids;
  for (const WorkerPool& pool : state_->desk.roster.pools()) {
    ids.insert(pool.languages.begin(), pool.languages.end());
  }
  return {ids.begin(), ids.end()};
}

bool Dispatcher::can_judge() const {
  Desk& desk = state_->desk;
  const std::lock_guard lock(desk.mutex);
  return std::ranges::any_of(desk.roster.pools(), [&](const WorkerPool& pool) {
    return pool.topic == kLocalTopic || desk.queue_fault.empty();
  });
}

std::string Dispatcher::metrics() const { return metrics_of(state_->desk); }

bool Dispatcher::admits(std::string_view token) const {
  // How long comparing two hashes takes says nothing of the token.
  return state_->remote_queue && hash_of(token) == hash_of(state_->options.worker_token);
}

Coordinator& Dispatcher::coordinator() { return state_->registrar; }

}  // namespace gavel
