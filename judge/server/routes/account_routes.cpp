#include "judge/base/text.hpp"
#include "judge/server/routes/routes.hpp"
#include "judge/server/site/accounts.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

/// `token` is that of the account's session.
HttpResponse session_response(Services& services, Id account_id, const std::string& token) {
  boost::json::array languages;
  for (const Language* language : services.site.languages()) {
    languages.push_back({{"id", language->id},
                         {"name", language->name},
                         {"extensions", texts_json(language->extensions)}});
  }
  const SiteView view = services.site.view(account_id);
  return json_response(
      {{"now", time_json(view.now())},
       {"account", view.viewer() ? account_json(*view.viewer()) : boost::json::value()},
       {"csrf", view.viewer() ? Sessions::csrf_token(token) : "anonymous"},
       {"needs_join_code", !services.join_code.empty()},
       {"languages", languages}});
}

/// Ends the request's session, and begins one for the account unless that is 0.
HttpResponse switch_session(Services& services, const HttpRequest& request, Id account_id) {
  if (request.caller != 0) services.sessions.close(services.sessions.token_of(request));
  const std::string token = account_id == 0 ? "" : services.sessions.open(account_id);
  HttpResponse response = session_response(services, account_id, token);
  response.headers["Set-Cookie"] = services.sessions.cookie(token);
  return response;
}

Id create_own_account(Services& services, const JsonFields& body, AccountRole role) {
  check_chosen_password(body.text("password"));
  return create_accounts(services.site, {{.username = body.text("username"),
                                          .name = body.optional_text("name"),
                                          .password = body.text("password"),
                                          .role = role}})
      .front();
}

HttpResponse get_session(Services& services, const HttpRequest& request) {
  return session_response(services, request.caller, services.sessions.token_of(request));
}

HttpResponse post_login(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  const Id id =
      services.logins.verify(body.text("username"), body.text("password"), request.address);
  return switch_session(services, request, id);
}

HttpResponse post_logout(Services& services, const HttpRequest& request) {
  return switch_session(services, request, 0);
}

/// As it is typed from a blackboard: in any letter case, with or without its dashes.
std::string bare_code(const std::string& code) {
  return replaced(joined(split_words(lowercase(code)), ""), "-", "");
}

HttpResponse post_register(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  if (!services.join_code.empty() &&
      !services.logins.guess(bare_code(body.optional_text("join_code")),
                             bare_code(services.join_code), request.address)) {
    throw Refusal(Because::Forbidden, "The join code is wrong. Ask an organiser for it.");
  }
  services.registrations.take(request.address);
  return switch_session(services, request,
                        create_own_account(services, body, AccountRole::Contestant));
}

HttpResponse post_setup(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  const std::lock_guard guard(services.setup_mutex);
  if (!services.logins.guess(body.text("token"), services.setup_token, request.address)) {
    throw Refusal(Because::Forbidden, "This link has been used, or is from an earlier start.");
  }
  const Id id = create_own_account(services, body, AccountRole::Organiser);
  services.setup_token.clear();
  return switch_session(services, request, id);
}

HttpResponse post_own_password(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  check_chosen_password(body.text("password"));
  const std::string username = services.site.view(request.caller).require_account().username;
  try {
    services.logins.verify(username, body.text("current"), request.address);
  } catch (const Refusal& refusal) {
    if (refusal.reason != Because::NotSignedIn) throw;
    throw Refusal(Because::Forbidden, "The current password is wrong.");
  }
  set_passwords(services.site, {{request.caller, body.text("password")}});
  services.sessions.close_all(request.caller, services.sessions.token_of(request));
  return empty_response();
}

}  // namespace

void add_account_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  routes.add("GET /session", Anyone, get_session);
  routes.add("POST /login", Anyone, post_login, {.slow = true});
  routes.add("POST /register", Anyone, post_register, {.slow = true});
  routes.add("POST /setup", Anyone, post_setup, {.slow = true});
  routes.add("POST /logout", SignedIn, post_logout);
  routes.add("POST /password", SignedIn, post_own_password, {.slow = true});
}

}  // namespace gavel
