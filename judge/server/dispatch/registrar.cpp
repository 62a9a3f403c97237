#include "judge/server/dispatch/registrar.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/server/dispatch/intake.hpp"
#include "judge/worker/job_runner.hpp"

namespace gavel {
namespace {

/// A checker that failed once gets a second chance. One that fails twice is broken.
constexpr int kJudgeErrorTries = 2;
constexpr std::size_t kNoticeLimit = 10;
constexpr std::size_t kNoticeLength = 400;

/// False if the tests do not follow those known, as after a restart.
bool add_progress(Ticket& ticket, const JobProgress& progress) {
  if (progress.tests.empty() || progress.first_test > ticket.tests.size()) return false;
  ticket.tests.resize(progress.first_test);
  ticket.tests.insert(ticket.tests.end(), progress.tests.begin(), progress.tests.end());
  return true;
}

const Blob* blob_of_job(const Job& job, const std::string& hash) {
  for (const NamedBlob& file : job.program.files) {
    if (file.content.hash() == hash) return &file.content;
  }
  return job.input && job.input->hash() == hash ? &*job.input : nullptr;
}

std::string cause_of_judge_error(const Result& result) {
  const auto test = std::ranges::find(result.tests, Verdict::JE, &TestResult::verdict);
  return result.message.empty() && test != result.tests.end() ? test->message : result.message;
}

}  // namespace

void Registrar::open(std::string local_worker_id) {
  local_worker_id_ = std::move(local_worker_id);
  open_ = true;
}

void Registrar::require_open() const {
  if (!open_) throw Unavailable("the server is still starting");
}

void Registrar::notify(const std::string& notice) {
  const std::string line = shortened(printable_line(notice), kNoticeLength);
  const std::lock_guard lock(desk_.mutex);
  std::erase(desk_.notices, line);
  desk_.notices.push_front(line);
  if (desk_.notices.size() > kNoticeLimit) desk_.notices.pop_back();
}

Orders Registrar::report(const Heartbeat& heartbeat) {
  require_open();
  const std::string& worker_id = heartbeat.profile.id;
  Orders orders = standing_;
  orders.topic = worker_id == local_worker_id_ ? kLocalTopic : topic_for(heartbeat.profile);
  std::map<std::int64_t, std::vector<TestResult>> advanced;
  {
    const std::lock_guard lock(desk_.mutex);
    const auto now = LeaseClock::now();
    const bool forgotten = desk_.roster.find(worker_id) == nullptr;
    desk_.roster.note(heartbeat, orders.topic, now);
    for (const JobProgress& job : heartbeat.jobs) {
      Ticket* ticket = desk_.board.find(job.job_id);
      if (ticket == nullptr ||
          !desk_.board.renew(*ticket, *desk_.roster.find(worker_id), forgotten, now)) {
        orders.abandon.push_back(job.job_id);
      } else if (add_progress(*ticket, job) && ticket->judging_id != 0) {
        advanced[ticket->judging_id] = ticket->tests;
      }
    }
    if (forgotten) desk_.announce();
  }
  for (const auto& [judging_id, tests] : advanced) ledger_.progress(judging_id, tests);
  return orders;
}

Claim Registrar::claim(const std::string& worker_id, const std::string& job_id) {
  require_open();
  std::unique_lock lock(desk_.mutex);
  Ticket* ticket = desk_.board.find(job_id);
  if (ticket == nullptr) return {Claim::Answer::Gone};
  const Roster::Member* worker = desk_.roster.find(worker_id);
  if (worker == nullptr) return {Claim::Answer::Later};
  const int earlier_tries = ticket->tries;
  const Claim::Answer answer = desk_.board.claim(*ticket, *worker, LeaseClock::now());
  if (answer != Claim::Answer::Granted) return {answer};

  Claim claim{answer, ticket->job};
  const std::int64_t judging_id = ticket->judging_id;
  if (judging_id == 0 || ticket->tries == earlier_tries) return claim;
  const std::string worker_name = ticket->worker_name;
  lock.unlock();
  if (ledger_.begin(judging_id, worker_name)) return claim;
  lock.lock();
  desk_.board.remove(job_id);
  desk_.announce();
  return {Claim::Answer::Gone};
}

Ticket* Registrar::held_by(const std::string& worker_id, const std::string& job_id) {
  Ticket* ticket = desk_.board.find(job_id);
  const bool held = ticket != nullptr && ticket->stage == Ticket::Stage::Running &&
                    ticket->worker_id == worker_id;
  return held ? ticket : nullptr;
}

void Registrar::try_again(Ticket& ticket, const std::string& fault) {
  desk_.board.note_lost_try(ticket, fmt::format("on the worker {}, {}", ticket.worker_name, fault));
  desk_.board.requeue(ticket);
  desk_.announce();
}

void Registrar::finish(const std::string& worker_id, const std::string& job_id,
                       const Outcome& outcome) {
  require_open();
  if (!outcome.result.verdict) throw HostError("an outcome has no verdict");
  std::string worker_name = "unknown";
  {
    const std::lock_guard lock(desk_.mutex);
    const Ticket* ticket = desk_.board.find(job_id);
    if (ticket == nullptr) return;
    // A verdict is as good from a worker whose lease has run out; its failure is not.
    if (outcome.result.verdict == Verdict::JE) {
      Ticket* held = held_by(worker_id, job_id);
      if (held == nullptr) return;
      if (++held->judge_errors < kJudgeErrorTries) {
        return try_again(*held, cause_of_judge_error(outcome.result));
      }
    }
    if (ticket->worker_id == worker_id) worker_name = ticket->worker_name;
    if (Roster::Member* worker = desk_.roster.find(worker_id)) {
      worker_name = worker->profile.name;
      ++worker->finished;
    }
  }
  record(job_id, outcome, worker_name);
}

void Registrar::record(const std::string& job_id, const Outcome& outcome,
                       const std::string& worker_name) {
  std::unique_lock lock(desk_.mutex);
  const Ticket* open = desk_.board.find(job_id);
  if (open == nullptr) return;
  const std::int64_t judging_id = open->judging_id;
  const std::int64_t submission_id = open->submission_id;
  // The ticket stays until the ledger has the result, in case storing fails. Of two results that
  // arrive together, the ledger takes one.
  lock.unlock();
  const bool stored = judging_id != 0 && ledger_.finish(judging_id, outcome.result, worker_name);
  const bool failed = stored && outcome.result.verdict == Verdict::JE;
  lock.lock();
  const std::optional<Ticket> ticket = desk_.board.remove(job_id);
  if (failed) ++desk_.judge_errors;
  if (ticket) ++desk_.finished[ticket->job.kind];
  if (ticket && stored && !ticket->rejudge) {
    desk_.live_latency += std::chrono::duration_cast<Duration>(LeaseClock::now() - ticket->arrived);
    ++desk_.live_judgings;
  }
  desk_.announce();
  lock.unlock();

  if (failed) {
    notify(fmt::format("Submission {} ended as a judge error: {}", submission_id,
                       cause_of_judge_error(outcome.result)));
  }
  if (ticket && ticket->done) ticket->done(outcome);
}

void Registrar::give_back(const std::string& worker_id, const std::string& job_id,
                          const std::string& fault) {
  require_open();
  std::unique_lock lock(desk_.mutex);
  Ticket* ticket = held_by(worker_id, job_id);
  if (ticket == nullptr) return;
  try_again(*ticket, fault);
  const std::string worker_name = ticket->worker_name;
  lock.unlock();
  notify(fmt::format("The worker {} failed at a job: {}", worker_name, fault));
}

Blob Registrar::fetch(const std::string& hash) {
  require_open();
  if (std::optional<Blob> stored = ledger_.find_blob(hash)) return std::move(*stored);
  {
    // The files of trials are not stored.
    const std::lock_guard lock(desk_.mutex);
    for (const auto& [id, ticket] : desk_.board.tickets()) {
      if (ticket.stage != Ticket::Stage::Running) continue;
      if (const Blob* blob = blob_of_job(ticket.job, hash)) return *blob;
    }
  }
  return stored_blob(ledger_, hash);
}

void Registrar::sweep() {
  {
    const std::lock_guard lock(desk_.mutex);
    const auto now = LeaseClock::now();
    desk_.roster.forget_silent_since(now - standing_.lease);
    desk_.board.expire(desk_.roster.pools(), now);
    desk_.announce();
  }
  give_up_exhausted();
}

void Registrar::give_up_exhausted() {
  std::map<std::string, Outcome> outcomes;
  {
    const std::lock_guard lock(desk_.mutex);
    for (const auto& [id, ticket] : desk_.board.tickets()) {
      if (ticket.stage != Ticket::Stage::Exhausted) continue;
      outcomes[id] =
          judge_error(ticket.job, ticket.tries == 0 ? ticket.last_fault
                                                    : fmt::format("given up after try {}: {}",
                                                                  ticket.tries, ticket.last_fault));
    }
  }
  for (const auto& [id, outcome] : outcomes) record(id, outcome, "");
}

}  // namespace gavel
