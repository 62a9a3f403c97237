#include "judge/worker/worker.hpp"

#include <algorithm>
#include <utility>

#include "judge/base/pause.hpp"

namespace gavel {
namespace {

/// Progress is sent at once, but tests that end within this time share a heartbeat.
constexpr std::chrono::milliseconds kProgressInterval{25};
constexpr Duration kLongestRest = std::chrono::seconds(1);

/// Whether the clock, and not the CPU time that it used, made a program too slow.
bool ran_out_of_wall_time(const Outcome& outcome) {
  const Result& result = outcome.result;
  if (outcome.counterexample && outcome.counterexample->verdict == Verdict::TLE) return true;
  if (outcome.api_run) return outcome.api_run->usage.ending == Ending::WallLimit;
  return std::ranges::any_of(result.tests, [&](const TestResult& test) {
    return test.verdict == Verdict::TLE && test.cpu <= result.time_limit;
  });
}

}  // namespace

Worker::Worker(Coordinator& server, const std::function<JobIds()>& subscribe, WorkerProfile profile,
               Run run, Log log)
    : server_(server), profile_(std::move(profile)), run_(std::move(run)), log_(std::move(log)) {
  beat();
  for (int slot = 0; slot < profile_.slots; ++slot) {
    slots_.emplace_back([this, next_id = subscribe()] { keep_working(next_id); });
  }
  heartbeat_thread_ = std::jthread([this](const std::stop_token& stop) { keep_beating(stop); });
}

Worker::~Worker() {
  leaving_.request_stop();
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  for (const auto& active : active_) active->stop.request_stop();
}

void Worker::drain() {
  leaving_.request_stop();
  {
    const std::lock_guard lock(mutex_);
    news_ = true;
  }
  has_news_.notify_one();
  slots_.clear();
  heartbeat_thread_ = {};
  beat();
}

void Worker::keep_working(const JobIds& next_id) {
  for (std::string id; !(id = next_id(leaving_.get_token())).empty();) {
    const std::shared_ptr<ActiveJob> active = activate(id);
    if (!active) continue;
    const bool went_well = work_on(*active);
    {
      const std::lock_guard lock(mutex_);
      active_.remove(active);
    }
    // Resting keeps a broken machine, which fails fast, from using up every job's tries.
    if (!went_well) pause_for(std::min(beat_interval(), kLongestRest), leaving_.get_token());
  }
}

std::shared_ptr<Worker::ActiveJob> Worker::activate(const std::string& job_id) {
  const std::lock_guard lock(mutex_);
  const bool duplicate = std::ranges::any_of(active_, [&](const auto& other) {
    return other->id == job_id && !other->returning && !other->stop.stop_requested();
  });
  if (duplicate || abandoned_) return nullptr;
  return active_.emplace_back(std::make_shared<ActiveJob>(ActiveJob{.id = job_id}));
}

bool Worker::work_on(ActiveJob& active) {
  std::string fault;
  try {
    Claim claim;
    retry_while_unavailable(active, [&] {
      claim = server_.claim(profile_.id, active.id);
      if (claim.answer == Claim::Answer::Later && !leaving_.stop_requested()) {
        throw Unavailable("the server has yet to hear from this worker");
      }
    });
    if (claim.answer == Claim::Answer::Granted) run_granted(active, claim.job);
    return true;
  } catch (const Unavailable&) {
    return false;
  } catch (const std::exception& error) {
    fault = error.what();
  }
  {
    const std::lock_guard lock(mutex_);
    if (active.stop.stop_requested()) return true;
    active.returning = true;
  }
  log_once(fault);
  try {
    retry_while_unavailable(active, [&] { server_.give_back(profile_.id, active.id, fault); });
  } catch (const std::exception& error) {
    log_once(error.what());
  }
  return false;
}

void Worker::run_granted(ActiveJob& active, const Job& job) {
  JobContext context{.stop = active.stop.get_token(),
                     .on_test = [&](const TestResult& test) { note_test(active, test); }};
  {
    const std::lock_guard lock(mutex_);
    active.granted = true;
    context.alone = std::ranges::count(active_, false, &ActiveJob::returning) == 1;
  }
  const std::uint64_t earlier_stalls = watch_.stalls();
  Outcome outcome;
  retry_while_unavailable(active, [&] { outcome = run_(job, context); });
  {
    const std::lock_guard lock(mutex_);
    active.returning = true;
  }
  // The outcome of work that was stopped means nothing.
  if (active.stop.stop_requested()) return;
  if (watch_.stalls() != earlier_stalls && ran_out_of_wall_time(outcome)) {
    throw HostError("the machine stood still while a program's time ran out");
  }
  retry_while_unavailable(active, [&] { server_.finish(profile_.id, active.id, outcome); });
}

void Worker::note_test(ActiveJob& active, const TestResult& test) {
  {
    const std::lock_guard lock(mutex_);
    active.tests.push_back({.name = test.name,
                            .verdict = test.verdict,
                            .cpu = test.cpu,
                            .wall = test.wall,
                            .memory = test.memory,
                            .sample = test.sample});
    news_ = true;
  }
  has_news_.notify_one();
}

void Worker::retry_while_unavailable(const ActiveJob& active, const std::function<void()>& call) {
  const auto patience = LeaseClock::now() + lease_.load();
  while (true) {
    try {
      return call();
    } catch (const Unavailable& error) {
      log_once(error.what());
      if (leaving_.stop_requested() && LeaseClock::now() > patience) throw;
      if (!pause_for(std::min(beat_interval(), kLongestRest), active.stop.get_token())) throw;
    }
  }
}

void Worker::keep_beating(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    beat();
    pause_for(kProgressInterval, stop);
    std::unique_lock lock(mutex_);
    has_news_.wait_for(lock, stop, beat_interval(), [&] { return news_; });
    news_ = false;
  }
}

void Worker::beat() {
  Heartbeat heartbeat{.profile = profile_, .leaving = leaving_.stop_requested()};
  std::vector<std::shared_ptr<ActiveJob>> reported;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& active : active_) {
      if (!active->granted) continue;
      heartbeat.jobs.push_back(
          {.job_id = active->id,
           .first_test = active->tests_reported,
           .tests = {active->tests.begin() + active->tests_reported, active->tests.end()}});
      reported.push_back(active);
    }
  }
  try {
    const HeartbeatReply reply = server_.report(heartbeat);
    lease_ = reply.lease;
    const std::lock_guard lock(mutex_);
    last_logged_.clear();
    for (std::size_t index = 0; index < reported.size(); ++index) {
      const JobProgress& job = heartbeat.jobs[index];
      ActiveJob& active = *reported[index];
      active.tests_reported += job.tests.size();
      if (!active.returning && std::ranges::count(reply.abandon, job.job_id) > 0) {
        active.stop.request_stop();
      }
    }
  } catch (const std::exception& error) {
    log_once(error.what());
  }
}

void Worker::log_once(const std::string& fault) {
  {
    const std::lock_guard lock(mutex_);
    if (abandoned_ || std::exchange(last_logged_, fault) == fault) return;
  }
  log_(fault);
}

}  // namespace gavel
