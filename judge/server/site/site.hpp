#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <thread>
#include <vector>

#include "judge/contest/viewpoint.hpp"
#include "judge/model/verification.hpp"
#include "judge/server/dispatch/scheduler.hpp"
#include "judge/server/site/rate_limit.hpp"
#include "judge/server/site/standings_cache.hpp"
#include "judge/store/store.hpp"

namespace gavel {

/// Is told what happens on a site. A call may take a view, but must be quick and change nothing.
class SiteListener {
 public:
  virtual ~SiteListener() = default;
  /// Called once the changes show in views: one call at a time, in order.
  virtual void changed(const Changes& /*changes*/) {}
  /// An open judging's tests so far, of which those from `first_new` on were not told before.
  virtual void progressed(Id /*judging_id*/, const std::vector<TestResult>& /*tests*/,
                          std::size_t /*first_new*/) {}
  /// Four times a second, for what changes by the clock.
  virtual void tick() {}
};

/// A viewpoint on records that stay as they are while it lives. Keep it briefly, and meanwhile
/// neither take another nor change the site.
class SiteView : private std::shared_lock<std::shared_mutex>, public Viewpoint {
 public:
  SiteView(std::shared_lock<std::shared_mutex> lock, const Records& records, Id viewer)
      : shared_lock(std::move(lock)), Viewpoint(records, viewer, current_moment()) {}
};

struct SiteOptions {
  SchedulerOptions dispatch;
  int submissions_per_minute = 30;  ///< For each team.
  /// Runs the checks of `gavel verify`. Without it, the library offers none.
  std::function<Verification(Engine&, Problem&)> verify;
};

/// The records of one site, in memory and in its store, and the judging of its submissions. Safe to
/// share between threads. Readers never wait for a write to reach the disk.
class Site : private JudgingStore {
 public:
  /// As in `SiteOptions`; it may be empty.
  const std::function<Verification(Engine&, Problem&)> verify;

  /// The store and the engine must outlive the site.
  Site(Store& store, Engine& engine, const SiteOptions& options);
  ~Site() override;

  /// Call this before `start`. The site keeps the listener alive.
  void subscribe(std::shared_ptr<SiteListener> listener);
  /// Starts the judging and the clock.
  void start();
  /// Ends both. No listener is called after this, unless the site is changed.
  void stop();

  /// `viewer` is an account, or 0 for the public.
  SiteView view(Id viewer) const { return {lock_for_reading(), records_, viewer}; }
  /// For the server's own use: what is read here is shown to nobody as it is.
  void inspect(const std::function<void(const Records&)>& read) const;
  /// The same, for a caller who holds a view.
  const Records& records(const SiteView& /*held*/) const { return records_; }
  /// A judging's details, without what the viewer may not see. An open judging gives the tests that
  /// are finished so far.
  Result result(const Viewpoint& view, const SubmissionRecord& submission,
                const Judging& judging) const;

  /// Makes one change, with no other between the look and the write. `decide` may throw, and then
  /// nothing happens. New judgings are queued.
  using Decision = std::function<Changes(const Records&, Moment now)>;
  void change(const Decision& decide, Durability durability = Durability::Synced);
  /// The same for an organiser, whose changes the log records. An `actor` of 0 is the server.
  void change_as(Id actor, const Decision& decide);

  Store& store() const { return store_; }
  StandingsCache& standings() const { return standings_; }
  Engine& engine() const { return engine_; }
  Scheduler& scheduler() { return *scheduler_; }
  RateLimit& submission_rate() { return submission_rate_; }
  RateLimit& question_rate() { return question_rate_; }
  /// The languages that some worker has, or had since the start; all, until a worker has joined.
  std::vector<const Language*> languages();

 private:
  std::vector<OpenJudging> open_judgings(Id after) override;
  bool begin(Id id, const std::string& worker) override;
  void refund_try(Id id) override;
  void progress(Id id, const std::vector<TestResult>& tests) override;
  bool finish(Id id, const Result& result, const std::string& worker) override;
  std::optional<Blob> find_blob(const std::string& hash) override;

  /// Lets `edit` change a judging if it is open, and says whether it was.
  bool change_open_judging(Id id, const std::function<void(Changes&, Judging&, Moment)>& edit);
  std::shared_lock<std::shared_mutex> lock_for_reading() const;
  void keep_time(const std::stop_token& stop);

  Store& store_;
  Engine& engine_;
  RateLimit submission_rate_;
  RateLimit question_rate_;

  std::mutex change_mutex_;  ///< Held for a whole change; taken before the others.
  /// A writer holds this while it waits, so that views which overlap cannot keep it out for ever.
  mutable std::mutex queue_mutex_;
  mutable std::shared_mutex records_mutex_;
  Records records_;
  mutable StandingsCache standings_{*this};
  mutable std::mutex progress_mutex_;
  std::map<Id, std::vector<TestResult>> progress_;

  std::mutex languages_mutex_;
  std::set<std::string> seen_languages_;

  std::vector<std::shared_ptr<SiteListener>> listeners_;
  std::unique_ptr<Scheduler> scheduler_;
  std::jthread clock_;
};

}  // namespace gavel
