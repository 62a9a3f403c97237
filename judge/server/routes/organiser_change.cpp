#include "judge/server/routes/organiser_change.hpp"

#include "judge/contest/consequences.hpp"

namespace gavel {

bool is_preview(const HttpRequest& request) { return request.query_value("preview") == "1"; }

bool is_confirmed(const HttpRequest& request) {
  return is_preview(request) || request.query_value("confirmed") == "1";
}

HttpResponse preview_response(const std::vector<std::string>& consequences) {
  return json_response({{"consequences", texts_json(consequences)}});
}

std::vector<std::string> previewed(Site& site, const HttpRequest& request,
                                   const std::function<Changes(const Viewpoint&)>& decide) {
  const Records records = site.view(request.caller).staff_records();
  const Viewpoint view(records, request.caller, current_moment());
  return consequences_of(records, decide(view), view.now(), request.caller, request.locale());
}

HttpResponse organiser_change(Services& services, const HttpRequest& request,
                              const std::function<Changes(const Viewpoint&)>& decide,
                              const std::function<HttpResponse(const Changes&)>& reply) {
  if (is_preview(request)) return preview_response(previewed(services.site, request, decide));
  Changes changes;
  std::vector<Id> signed_out;
  services.site.change_as(request.caller, [&](const Records& records, Moment now) {
    const Viewpoint view(records, request.caller, now);
    view.require_staff();
    changes = decide(view);
    for (const Account& each : changes.accounts) {
      if (each.state != AccountState::Active || each.role != records.accounts.at(each.id).role) {
        signed_out.push_back(each.id);
      }
    }
    return changes;
  });
  for (const Id id : signed_out) services.sessions.close_all(id);
  if (changes.erases_an_account() || !changes.removed_problems.empty() ||
      !changes.removed_versions.empty()) {
    services.site.store().collect_garbage();
  }
  return reply ? reply(changes) : empty_response();
}

HttpResponse removal_response(const Changes& changes) {
  const bool removed = changes.erases_an_account() || !changes.removed_contests.empty() ||
                       !changes.removed_problems.empty() || !changes.removed_account_groups.empty();
  return json_response({{"outcome", removed ? "removed" : "archived"}});
}

}  // namespace gavel
