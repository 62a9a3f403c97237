#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "judge/server/http/message.hpp"
#include "judge/server/site/unstored_jobs.hpp"

namespace gavel {

/// Tells open pages, as server-sent events, what to fetch again. A page is told nothing that its
/// viewer could not have fetched.
class LiveUpdates : public SiteListener {
 public:
  explicit LiveUpdates(const Site& site) : site_(site) {}

  /// The stream ends once `signed_in` is false.
  std::shared_ptr<HttpStream> listen(Id account_id, std::function<bool()> signed_in);

  void changed(const Changes& changes) override;
  void progressed(Id judging_id, const std::vector<TestResult>& tests,
                  std::size_t first_new) override;
  void tick() override;
  void unstored_job_changed(const UnstoredJob& job);

 private:
  struct Page {
    std::shared_ptr<HttpStream> stream;
    Id team_id = 0;
    bool organiser = false;
    std::function<bool()> signed_in;
  };

  struct Audience {
    bool everyone = false;
    bool organisers = false;
    std::set<Id> teams;
  };

  /// What pages were last told of a contest. Only `tick` uses it.
  struct LastSent {
    ContestPhase phase = ContestPhase::Draft;
    bool frozen = false;
    std::set<Id> running_virtually;
    std::uint64_t revision = 0;
    std::optional<std::uint64_t> public_standings;  ///< Their digest.
  };

  void send(const Audience& audience, const std::string& event);
  void hint(const Audience& audience, const char* topic, const std::string& contest_id, Id id = 0);
  void tell_of_judgings(const Records& records, const Changes& changes);
  void tell_of_clock(const Contest& contest, Moment now);
  void tell_of_standings(const std::string& contest_id, bool revised);
  void keep_alive();

  const Site& site_;
  std::mutex mutex_;
  std::vector<Page> pages_;
  std::set<std::string> rejudging_;  ///< Contests whose rejudge has got further.
  std::map<std::string, LastSent> last_sent_;
  std::uint64_t ticks_ = 0;
};

}  // namespace gavel
