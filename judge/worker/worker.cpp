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
  return std::ranges::any_of(result.tests, [&](const TestResult& test) {
    return test.verdict == Verdict::TLE && test.cpu <= result.time_limit;
  });
}

}  // namespace

Worker::Worker(Coordinator& server, Queue& queue, WorkerProfile profile, const Orders& orders,
               Run run, Log log)
    : server_(server),
      queue_(queue),
      profile_(std::move(profile)),
      run_(std::move(run)),
      log_(std::move(log)),
      lease_(orders.lease) {
  for (int slot = 0; slot < profile_.slots; ++slot) {
    slots_.emplace_back([this, topic = orders.topic] { serve(topic); });
  }
  heart_ = std::jthread([this](const std::stop_token& stop) { keep_beating(stop); });
}

Worker::~Worker() {
  leaving_.request_stop();
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  for (const auto& held : held_) held->stop.request_stop();
}

void Worker::drain() {
  leaving_.request_stop();
  {
    const std::lock_guard lock(mutex_);
    news_ = true;
  }
  has_news_.notify_one();
  slots_.clear();
  heart_ = {};
  beat();
}

void Worker::serve(const std::string& topic) {
  const std::unique_ptr<Subscription> subscription = queue_.subscribe(topic);
  while (std::unique_ptr<Delivery> delivery = subscription->take(leaving_.get_token())) {
    const std::shared_ptr<Held> held = hold(std::move(delivery));
    if (!held) continue;
    const Duration rest = work_on(*held);
    {
      const std::lock_guard lock(mutex_);
      held_.remove(held);
      held->delivery.reset();
    }
    if (rest > Duration::zero()) pause_for(rest, leaving_.get_token());
  }
}

std::shared_ptr<Worker::Held> Worker::hold(std::unique_ptr<Delivery> delivery) {
  const std::lock_guard lock(mutex_);
  const bool duplicate = std::ranges::any_of(held_, [&](const auto& other) {
    return !other->returning && other->delivery->job_id() == delivery->job_id();
  });
  if (duplicate || abandoned_) {
    delivery->postpone(beat_interval());
    return nullptr;
  }
  return held_.emplace_back(std::make_shared<Held>(Held{.delivery = std::move(delivery)}));
}

Duration Worker::work_on(Held& held) {
  const std::string& job_id = held.delivery->job_id();
  Duration rest{};
  bool settled = false;
  try {
    try {
      const Claim claim = server_.claim(profile_.id, job_id);
      if (claim.answer == Claim::Answer::Granted) run_granted(held, claim.job);
      settled = claim.answer != Claim::Answer::Later && !held.stop.stop_requested();
    } catch (const Unavailable&) {
      throw;
    } catch (const std::exception& error) {
      // Resting keeps a broken machine, which fails fast, from using up every job's tries.
      rest = std::min(beat_interval(), kLongestRest);
      complain(error.what());
      persist(held, [&] { server_.give_back(profile_.id, job_id, error.what()); });
      settled = true;
    }
  } catch (const std::exception& error) {
    rest = std::min(beat_interval(), kLongestRest);
    complain(error.what());
  }
  const std::lock_guard lock(mutex_);
  held.granted = false;
  if (settled) {
    held.delivery->acknowledge();
  } else {
    held.delivery->postpone(beat_interval());
  }
  return rest;
}

void Worker::run_granted(Held& held, const Job& job) {
  JobContext context{.stop = held.stop.get_token(),
                     .on_test = [&](const TestResult& test) { note_test(held, test); }};
  {
    const std::lock_guard lock(mutex_);
    held.granted = true;
    context.alone = std::ranges::count(held_, false, &Held::returning) == 1;
  }
  const std::uint64_t earlier_stalls = watch_.stalls();
  Outcome outcome;
  persist(held, [&] { outcome = run_(job, context); });
  {
    const std::lock_guard lock(mutex_);
    held.returning = true;
  }
  // The outcome of work that was stopped means nothing.
  if (held.stop.stop_requested()) return;
  if (watch_.stalls() != earlier_stalls && ran_out_of_wall_time(outcome)) {
    throw HostError("the machine stood still while a program's time ran out");
  }
  persist(held, [&] { server_.finish(profile_.id, held.delivery->job_id(), outcome); });
}

void Worker::note_test(Held& held, const TestResult& test) {
  {
    const std::lock_guard lock(mutex_);
    held.tests.push_back({.name = test.name,
                          .verdict = test.verdict,
                          .cpu = test.cpu,
                          .wall = test.wall,
                          .memory = test.memory});
    news_ = true;
  }
  has_news_.notify_one();
}

void Worker::persist(const Held& held, const std::function<void()>& call) {
  const auto patience = LeaseClock::now() + lease_.load();
  while (true) {
    try {
      return call();
    } catch (const Unavailable& error) {
      complain(error.what());
      if (leaving_.stop_requested() && LeaseClock::now() > patience) throw;
      if (!pause_for(std::min(beat_interval(), kLongestRest), held.stop.get_token())) throw;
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
  std::vector<std::shared_ptr<Held>> reported;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& held : held_) {
      if (!held->granted) continue;
      held->delivery->extend();
      heartbeat.jobs.push_back(
          {.job_id = held->delivery->job_id(),
           .first_test = held->tests_reported,
           .tests = {held->tests.begin() + held->tests_reported, held->tests.end()}});
      reported.push_back(held);
    }
  }
  try {
    const Orders orders = server_.report(heartbeat);
    lease_ = orders.lease;
    const std::lock_guard lock(mutex_);
    last_complaint_.clear();
    for (std::size_t index = 0; index < reported.size(); ++index) {
      const JobProgress& job = heartbeat.jobs[index];
      Held& held = *reported[index];
      held.tests_reported += job.tests.size();
      if (!held.returning && std::ranges::count(orders.abandon, job.job_id) > 0) {
        held.stop.request_stop();
      }
    }
  } catch (const std::exception& error) {
    complain(error.what());
  }
}

void Worker::complain(const std::string& fault) {
  {
    const std::lock_guard lock(mutex_);
    if (abandoned_ || std::exchange(last_complaint_, fault) == fault) return;
  }
  log_(fault);
}

}  // namespace gavel
