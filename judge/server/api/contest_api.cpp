#include "judge/server/api/contest_api.hpp"

#include "judge/server/api/event_feed.hpp"
#include "judge/server/api/reading.hpp"
#include "judge/server/api/writing.hpp"

namespace gavel {

void add_contest_api(Router& router, Site& site) {
  add_api_reading(router, site);
  add_api_writing(router, site);

  const auto feeds = std::make_shared<EventFeeds>(site);
  site.subscribe(feeds);
  router.add({.method = "GET",
              .pattern = kApiContestPattern + "/event-feed",
              .handler = [feeds](const HttpRequest& request) { return feeds->open(request); },
              .auth = RouteAuth::Basic});
}

}  // namespace gavel
