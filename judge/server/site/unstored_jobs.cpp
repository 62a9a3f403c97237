#include "judge/server/site/unstored_jobs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr int kUnfinishedUnstoredJobs = 2;  ///< Of each kind, for one team.
constexpr std::size_t kKeptUnstoredJobs = 2000;
constexpr Bytes kKeptUnstoredJobBytes = 32 * kMiB;

/// Cuts its texts to what is shown, and frees the files behind them.
Outcome shown_part_of(Outcome outcome) {
  for (TestResult& test : outcome.result.tests) {
    const std::string output = test.output.value_or(Blob()).read(kShownTextLimit + 1);
    test.output = Blob::of_text(shortened(output, kShownTextLimit));
    test.error_output = shortened(test.error_output, kShownTextLimit);
  }
  return outcome;
}

Bytes weight_of(const UnstoredJob& job) {
  if (!job.outcome) return 0;
  Bytes weight = job.outcome->result.compile_log.size();
  for (const TestResult& test : job.outcome->result.tests) {
    weight += test.output->size() + test.error_output.size() + test.dialogue.size();
  }
  if (const auto& found = job.outcome->counterexample) {
    weight +=
        found->input.size() + found->answer.size() + found->output.size() + found->dialogue.size();
  }
  return weight;
}

}  // namespace

UnstoredJobs::UnstoredJobs(Site& site, std::function<void(const UnstoredJob&)> changed)
    : site_(site),
      changed_(std::move(changed)),
      trial_rate_(30, std::chrono::minutes(1), "Too many runs"),
      search_rate_(6, std::chrono::minutes(1), "Too many searches"),
      // A page that outlives a restart must not take a new trial for its old one.
      last_trial_(current_moment().time_since_epoch().count()) {}

UnstoredJob UnstoredJobs::start_trial(Id account_id, const NewSubmission& solution,
                                      const std::optional<std::string>& input) {
  Job job{.kind = JobKind::Trial,
          .problem_version = check_solution(site_, account_id, solution),
          .program = solution.program};
  if (input && input->size() > kTrialInputLimit) {
    throw Refusal(Because::TooLarge,
                  fmt::format("The input is larger than {}.", format_bytes(kTrialInputLimit)));
  }
  if (input) job.input = Blob::of_text(*input);
  const Id team = site_.view(account_id).own_team();
  trial_rate_.take(std::to_string(team));
  return start({.kind = JobKind::Trial, .owner = team, .contest_id = solution.contest_id},
               std::move(job));
}

UnstoredJob UnstoredJobs::trial(const Viewpoint& view, Id id) const {
  const auto found = find(JobKind::Trial, id);
  if (!found || found->owner != view.require_account().team_id) {
    throw Refusal(Because::Unknown, "There is no such run, or it is no longer kept.");
  }
  return *found;
}

void UnstoredJobs::start_search(Id account_id, Id submission_id) {
  UnstoredJob entry{.kind = JobKind::Search, .submission_id = submission_id};
  Job job{.kind = JobKind::Search};
  {
    const SiteView view = site_.view(account_id);
    const SubmissionRecord submission = view.submission(submission_id);
    if (!view.may_have_counterexample(submission)) {
      throw Refusal(Because::Conflict, "No counterexample is offered for this submission now.");
    }
    const auto earlier = search(view, submission);
    if (earlier && (!earlier->outcome || earlier->outcome->counterexample)) return;
    entry.owner = view.own_team();
    entry.id = submission.judging.id;
    entry.contest_id = submission.contest_id;
    job.problem_version = view.judging(submission)->problem_version;
    job.program = submission.program;
  }
  search_rate_.take(std::to_string(entry.owner));
  start(std::move(entry), std::move(job));
}

std::optional<UnstoredJob> UnstoredJobs::search(const Viewpoint& view,
                                                const SubmissionRecord& submission) const {
  if (!view.may_have_counterexample(submission)) return std::nullopt;
  return find(JobKind::Search, submission.judging.id);
}

std::optional<UnstoredJob> UnstoredJobs::find(JobKind kind, Id id) const {
  const std::lock_guard guard(mutex_);
  const auto found = std::find_if(jobs_.rbegin(), jobs_.rend(), [&](const UnstoredJob& each) {
    return each.kind == kind && each.id == id;
  });
  return found == jobs_.rend() ? std::nullopt : std::optional(*found);
}

UnstoredJob UnstoredJobs::start(UnstoredJob entry, Job job) {
  {
    const std::lock_guard guard(mutex_);
    const auto unfinished = std::ranges::count_if(jobs_, [&](const UnstoredJob& each) {
      return each.kind == entry.kind && each.owner == entry.owner && !each.outcome;
    });
    if (unfinished >= kUnfinishedUnstoredJobs) {
      throw Refusal(Because::TooOften, "Wait for your earlier ones to finish.");
    }
    if (entry.kind == JobKind::Trial) entry.id = ++last_trial_;
    jobs_.push_back(entry);
  }
  changed_(entry);
  const std::string owner = std::to_string(entry.owner);
  site_.scheduler().run(std::move(job), owner, [this, entry](const Outcome& outcome) {
    finish(entry, shown_part_of(outcome));
  });
  return entry;
}

void UnstoredJobs::finish(const UnstoredJob& entry, Outcome outcome) {
  {
    const std::lock_guard guard(mutex_);
    const auto kept = std::make_shared<const Outcome>(std::move(outcome));
    Bytes weight = 0;
    for (UnstoredJob& each : jobs_) {
      if (each.kind == entry.kind && each.id == entry.id && !each.outcome) each.outcome = kept;
      weight += weight_of(each);
    }
    for (auto each = jobs_.begin(); each != jobs_.end() && (weight > kKeptUnstoredJobBytes ||
                                                            jobs_.size() > kKeptUnstoredJobs);) {
      const bool goes = each->outcome && each->outcome != kept;
      weight -= goes ? weight_of(*each) : 0;
      each = goes ? jobs_.erase(each) : std::next(each);
    }
  }
  changed_(entry);
}

}  // namespace gavel
