#include "judge/server/dispatch/status.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/server/dispatch/desk.hpp"

namespace gavel {
namespace {

std::size_t& count_for(const Ticket& ticket, DispatchStatus& status) {
  if (ticket.stage == Ticket::Stage::Running) return status.running;
  if (ticket.job.kind == JobKind::Trial) return status.waiting_trials;
  if (ticket.job.kind == JobKind::Search) return status.waiting_searches;
  return ticket.rejudge ? status.waiting_rejudges : status.waiting_live;
}

void list_jobs(const JobBoard& board, LeaseClock::time_point now, DispatchStatus& status) {
  std::vector<const Ticket*> tickets;
  for (const auto& [id, ticket] : board.tickets()) {
    ++count_for(ticket, status);
    tickets.push_back(&ticket);
    if (ticket.stage != Ticket::Stage::Running) continue;
    for (WorkerStatus& worker : status.workers) {
      if (worker.profile.id == ticket.worker_id) ++worker.running;
    }
  }
  std::ranges::sort(tickets, {}, [](const Ticket* ticket) {
    return std::tuple(ticket->stage != Ticket::Stage::Running, ticket->rejudge, ticket->serial);
  });
  tickets.resize(std::min(tickets.size(), kListedJobLimit));
  for (const Ticket* ticket : tickets) {
    status.jobs.push_back(
        {.kind = ticket->job.kind,
         .judging_id = ticket->judging_id,
         .submission_id = ticket->submission_id,
         .rejudge = ticket->rejudge,
         .owner = ticket->owner,
         .language = ticket->job.program.language,
         .worker = ticket->stage == Ticket::Stage::Running ? ticket->worker_name : "",
         .tries = ticket->tries,
         .age = std::chrono::duration_cast<Duration>(now - ticket->arrived)});
  }
}

void warn_of_missing_workers(const Desk& desk, std::vector<std::string>& warnings) {
  const std::vector<WorkerPool> pools = desk.roster.pools();
  if (pools.empty()) {
    warnings.emplace_back("No worker is connected, so nothing is judged.");
    return;
  }
  if (std::ranges::any_of(pools, [&](const WorkerPool& pool) {
        return pool.topic != kLocalTopic && desk.board.is_unread(pool.topic);
      })) {
    warnings.emplace_back(
        "Workers are idle but take no jobs. Check that they use the server's NATS and its "
        "account.");
  }
  std::map<std::vector<std::string>, std::size_t> stranded;
  for (const auto& [id, ticket] : desk.board.tickets()) {
    const std::vector<std::string>& needs = ticket.needs;
    const auto serves = [&](const auto& pool) {
      return std::ranges::includes(pool.languages, needs);
    };
    if (std::ranges::none_of(pools, serves)) ++stranded[needs];
  }
  for (const auto& [needs, count] : stranded) {
    warnings.push_back(fmt::format("No worker has {}, which keeps {} waiting.",
                                   joined(needs, " and "), counted(count, "job")));
  }
}

/// One metric of Prometheus' text format. A sample is what follows the name, and its value.
std::string metric(std::string_view name, std::string_view type, std::string_view help,
                   const std::vector<std::pair<std::string, double>>& samples) {
  std::string text = fmt::format("# HELP gavel_{0} {1}\n# TYPE gavel_{0} {2}\n", name, help, type);
  for (const auto& [suffix, value] : samples) {
    text += fmt::format("gavel_{}{} {}\n", name, suffix, value);
  }
  return text;
}

std::string gauges_of(const DispatchStatus& status) {
  int slots = 0;
  for (const WorkerStatus& worker : status.workers) slots += worker.profile.slots;
  const auto slow = std::ranges::count(status.workers, true, &WorkerStatus::slow);
  return metric("jobs_waiting", "gauge", "Jobs that no worker has started.",
                {{R"({class="live"})", status.waiting_live},
                 {R"({class="trial"})", status.waiting_trials},
                 {R"({class="rejudge"})", status.waiting_rejudges},
                 {R"({class="search"})", status.waiting_searches}}) +
         metric("jobs_running", "gauge", "Jobs that workers hold.", {{"", status.running}}) +
         metric("workers", "gauge", "Connected workers.", {{"", status.workers.size()}}) +
         metric("worker_slots", "gauge", "Jobs that the workers can run at once.", {{"", slots}}) +
         metric("slow_workers", "gauge", "Workers much slower than the rest.", {{"", slow}});
}

}  // namespace

DispatchStatus status_of(Desk& desk) {
  const std::lock_guard lock(desk.mutex);
  const auto now = LeaseClock::now();
  DispatchStatus status{.workers = desk.roster.status(now)};
  list_jobs(desk.board, now, status);
  if (!desk.queue_fault.empty()) {
    status.warnings.push_back(fmt::format("Remote workers get no jobs: {}.", desk.queue_fault));
  }
  warn_of_missing_workers(desk, status.warnings);
  for (const WorkerStatus& worker : status.workers) {
    if (!worker.slow) continue;
    status.warnings.push_back(
        fmt::format("The worker {} takes {:.1f} times as long as the others, so a solution may be "
                    "too slow there and fast enough elsewhere.",
                    worker.profile.name, worker.slowness));
  }
  status.warnings.insert(status.warnings.end(), desk.notices.begin(), desk.notices.end());
  return status;
}

std::string metrics_of(Desk& desk) {
  const std::string gauges = gauges_of(status_of(desk));
  const std::lock_guard lock(desk.mutex);
  std::vector<std::pair<std::string, double>> finished;
  for (const JobKind kind : {JobKind::Judging, JobKind::Trial, JobKind::Search}) {
    finished.emplace_back(fmt::format(R"({{kind="{}"}})", name_of(kind)), desk.finished[kind]);
  }
  return gauges +
         metric("queue_up", "gauge", "Whether jobs can be published.",
                {{"", desk.queue_fault.empty() ? 1 : 0}}) +
         metric("jobs_finished_total", "counter", "Jobs with an outcome.", finished) +
         metric("lost_tries_total", "counter", "Tries that ended without a result.",
                {{"", desk.board.lost_tries()}}) +
         metric("judge_errors_total", "counter", "Judgings that ended as JE.",
                {{"", desk.judge_errors}}) +
         metric("live_judging_seconds", "summary", "From a submission's arrival to its verdict.",
                {{"_sum", to_seconds(desk.live_latency)}, {"_count", desk.live_judgings}});
}

}  // namespace gavel
