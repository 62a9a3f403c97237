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

/// A trial or a search for a counterexample.
struct SideJob {
  JobKind kind = JobKind::Trial;
  Id id = 0;     ///< A trial's own; a search has that of the judging which it explains.
  Id owner = 0;  ///< A team.
  std::string contest_id;
  Id submission_id = 0;
  std::shared_ptr<const Outcome> outcome;  ///< Null until it is done.
};

/// The work that changes no standings and is not stored: the newest is kept in memory. Safe to
/// share between threads. It must outlive the site's judging. Its methods throw a Refusal.
class SideJobs {
 public:
  /// `changed` is called when a job is queued and when it is done.
  SideJobs(Site& site, std::function<void(const SideJob&)> changed);

  /// Runs a program on `input`, or else on the samples.
  SideJob start_trial(Id account_id, const NewSubmission& solution,
                      const std::optional<std::string>& input);
  SideJob trial(const Viewpoint& view, Id id) const;

  void start_search(Id account_id, Id submission_id);
  /// Absent if there is none, or the viewer may not have it now.
  std::optional<SideJob> search(const Viewpoint& view, const SubmissionRecord& submission) const;

 private:
  std::optional<SideJob> find(JobKind kind, Id id) const;
  SideJob start(SideJob entry, Job job);
  void finish(const SideJob& entry, Outcome outcome);

  Site& site_;
  const std::function<void(const SideJob&)> changed_;
  RateLimit trial_rate_;
  RateLimit search_rate_;
  mutable std::mutex mutex_;
  std::deque<SideJob> jobs_;  ///< Oldest first.
  Id last_trial_;
};

}  // namespace gavel
