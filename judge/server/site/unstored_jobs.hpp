#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "judge/server/site/taking_part.hpp"

namespace gavel {

inline constexpr Bytes kTrialInputLimit = 1 * kMiB;
/// Of each text that a trial or a search gives, this much is kept.
inline constexpr Bytes kShownTextLimit = 64 * kKiB;

/// Whether the counterexample has its whole input, so that another program can be judged on it.
bool can_be_retried(const Counterexample& example);

/// A trial or a search for a counterexample.
struct UnstoredJob {
  JobKind kind = JobKind::Trial;
  Id id = 0;     ///< A trial's own id, or the id of the judging that a search explains.
  Id owner = 0;  ///< A team.
  std::string contest_id;
  Id submission_id = 0;
  Id account_id = 0;                       ///< Who asked for it.
  std::shared_ptr<const Outcome> outcome;  ///< Null until it is done.
};

/// Trials and searches, which change no standings. Each is in memory until it is done, and the
/// store then keeps the newest. Safe to share between threads. It must outlive the site's judging.
/// Its methods throw a Refusal.
class UnstoredJobs {
 public:
  /// `changed` is called when a job is queued and when it is done.
  UnstoredJobs(Site& site, std::function<void(const UnstoredJob&)> changed);

  /// Runs a program on `input`, or else on the samples.
  UnstoredJob start_trial(Id account_id, const NewSubmission& solution,
                          const std::optional<std::string>& input);
  /// Judges a program on the failing input that was found for a submission to the same problem.
  UnstoredJob start_retrial(Id account_id, const NewSubmission& solution, Id submission_id);
  UnstoredJob trial(const Viewpoint& view, Id id) const;

  void start_search(Id account_id, Id submission_id);
  /// Absent if there is none, or the viewer may not have it now.
  std::optional<UnstoredJob> search(const Viewpoint& view,
                                    const SubmissionRecord& submission) const;

 private:
  std::optional<UnstoredJob> find(JobKind kind, Id id) const;
  UnstoredJob queue_trial(Id account_id, const std::string& contest_id, Job job);
  UnstoredJob start(UnstoredJob entry, Job job);
  void finish(const UnstoredJob& entry, Outcome outcome);

  Site& site_;
  const std::function<void(const UnstoredJob&)> changed_;
  RateLimit trial_rate_;
  RateLimit search_rate_;
  mutable std::mutex mutex_;
  std::deque<UnstoredJob> jobs_;  ///< Unfinished, or refused by the disk. Oldest first.
  Id last_trial_;
};

}  // namespace gavel
