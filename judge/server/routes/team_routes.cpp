// The teams of one contest: formed by contestants, or listed by its managers.

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/contest/schedule.hpp"
#include "judge/contest/team_changes.hpp"
#include "judge/server/routes/organiser_change.hpp"
#include "judge/server/routes/paging.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

using OwnTeamChange = std::function<Changes(const Records&, const Viewpoint&, const Contest&)>;

HttpResponse change_own_team(Services& services, const HttpRequest& request,
                             const OwnTeamChange& decide) {
  services.team_changes.take(std::to_string(request.caller));
  services.site.change([&](const Records& records, Moment now) {
    const Viewpoint view(records, request.caller, now);
    return decide(records, view, view.contest(request.param("contest")));
  });
  return empty_response();
}

Id team_with_code(const Contest& contest, const std::string& typed) {
  for (const auto& [id, each] : contest.participants) {
    if (typed.size() <= kNameLimit && is_typed_code(typed, each.join_code)) return id;
  }
  throw Refusal(Because::BadInput, "wrong_team_code",
                "No team has this code. Ask a team-mate for it.");
}

HttpResponse post_own_team(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  return change_own_team(
      services, request,
      [&](const Records& records, const Viewpoint& view, const Contest& contest) {
        return body.has("code")
                   ? joined_team(records, view, contest, team_with_code(contest, body.text("code")))
                   : formed_team(records, view, contest, body.text("name"), random_code());
      });
}

HttpResponse delete_own_team(Services& services, const HttpRequest& request) {
  return change_own_team(services, request, left_team);
}

/// The contest's participants, and the teams of its groups' students, by name.
std::vector<const Team*> teams_to_list(const Records& records, const Contest& contest) {
  std::set<Id> ids;
  for (const auto& [id, each] : contest.participants) ids.insert(id);
  for (const Id id : records.admitted_students(contest)) ids.insert(records.team_in(contest, id));
  std::vector<const Team*> teams;
  for (const Id id : ids) teams.push_back(&records.teams.at(id));
  std::ranges::stable_sort(teams, collates_before, &Team::name);
  return teams;
}

boost::json::object listed_team_json(const Records& records, const Contest& contest,
                                     const Team& team) {
  boost::json::array members;
  for (const Id id : records.members_of(contest, team.id)) {
    boost::json::value seat;
    if (const auto taken = contest.seats.find(id); taken != contest.seats.end()) {
      seat = {{"address", taken->second.address}, {"time", time_json(taken->second.time)}};
    }
    members.push_back({{"id", id_json(id)},
                       {"username", records.accounts.at(id).username},
                       {"name", records.accounts.at(id).name},
                       {"seat", seat}});
  }
  const auto found = contest.participants.find(team.id);
  const bool listed = found != contest.participants.end();
  return {{"id", id_json(team.id)},
          {"name", team.name},
          {"members", std::move(members)},
          {"formed", team.accounts.empty()},
          {"listed", listed},
          {"guest", listed && found->second.guest},
          {"extension_ms", extension_of(contest, team.id).count()}};
}

HttpResponse get_team_list(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Contest& contest = view.managed(request.param("contest"));
  const bool searching = request.query_value("search").has_value();
  Paging paging(request);
  boost::json::array teams;
  for (const Team* team : teams_to_list(view.staff_records(), contest)) {
    if (paging.takes({team->name, searching ? usernames_for(view, contest, team->id) : ""})) {
      teams.push_back(listed_team_json(view.staff_records(), contest, *team));
    }
  }
  return json_response(paging.reply(std::move(teams)));
}

/// A new team, or the one that the path names.
HttpResponse take_team_listing(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  TeamListing wanted{.guest = body.flag("guest")};
  if (body.has("name")) wanted.name = body.text("name");
  if (body.has("usernames")) wanted.usernames = body.texts("usernames");
  if (body.has("extension_ms")) {
    wanted.extension = Millis(body.integer("extension_ms", 0, kLongestContest.count()));
  }
  const Id id = request.params.contains("team") ? id_from_text(request.param("team")) : 0;
  return organiser_change(services, request, [&](const Viewpoint& view) {
    return listed_team(view, view.managed(request.param("contest")), id, wanted);
  });
}

HttpResponse delete_listed_team(Services& services, const HttpRequest& request) {
  return organiser_change(services, request, [&](const Viewpoint& view) {
    return unlisted_team(view.staff_records(), view.managed(request.param("contest")),
                         request.id_param("team"));
  });
}

HttpResponse delete_exam_seat(Services& services, const HttpRequest& request) {
  return organiser_change(services, request, [&](const Viewpoint& view) {
    return released_seat(view.managed(request.param("contest")), request.id_param("account"));
  });
}

}  // namespace

void add_team_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  const Route slow{.slow = true};
  routes.add("POST /contests/:contest/team", SignedIn, post_own_team);
  routes.add("DELETE /contests/:contest/team", SignedIn, delete_own_team);
  routes.add("GET /contests/:contest/teams", Staff, get_team_list);
  routes.add("POST /contests/:contest/teams", Staff, take_team_listing, slow);
  routes.add("PUT /contests/:contest/teams/:team", Staff, take_team_listing, slow);
  routes.add("DELETE /contests/:contest/teams/:team", Staff, delete_listed_team, slow);
  routes.add("DELETE /contests/:contest/seats/:account", Staff, delete_exam_seat, slow);
}

}  // namespace gavel
