#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "judge/server/api/change_log.hpp"
#include "judge/server/http/message.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

class FeedReader;

/// Open feeds of contestants; the public may have as many again. Organisers are not limited.
inline constexpr std::size_t kEventFeedLimit = 100;

/// Notes what changes in each contest, and passes it on to the open feeds at every tick.
class EventFeeds : public SiteListener {
 public:
  explicit EventFeeds(Site& site) : site_(site) {}

  /// Throws a Refusal.
  HttpResponse open(const HttpRequest& request);

  void changed(const Changes& changes) override;
  void tick() override;

 private:
  /// What was last noted of a contest.
  struct Noted {
    ContestPhase phase = ContestPhase::Draft;
    bool frozen = false;
    std::optional<Moment> start;
    std::uint64_t settings_revision = 0;
    std::vector<std::string> problem_ids;
  };
  /// Notes the starts, freezes, ends and thaws that the clock has brought.
  void note_clock(const Records& records);
  void note_changes(const Records& records, const Changes& changes);

  Site& site_;
  ChangeLog log_;
  std::mutex mutex_;
  std::map<std::string, Noted> noted_;
  std::size_t language_count_ = 0;
  std::vector<std::shared_ptr<FeedReader>> readers_;
};

}  // namespace gavel
