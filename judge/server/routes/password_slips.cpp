#include "judge/server/routes/password_slips.hpp"

#include "judge/server/http/http_server.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

boost::json::array passwords_json(Site& site, const std::map<Id, std::string>& passwords) {
  const SiteView view = site.view(0);
  boost::json::array slips;
  for (const auto& [id, password] : passwords) {
    const Account& account = site.records(view).accounts.at(id);
    slips.push_back(
        {{"username", account.username}, {"name", account.name}, {"password", password}});
  }
  return slips;
}

}  // namespace

std::string url_for_others(const Services& services, const HttpRequest& request) {
  const std::string host = request.header("host");
  const std::string name = host.substr(0, host.rfind(':'));
  const bool local = name == "localhost" || name == "[::1]" || is_loopback_address(name);
  return services.url_given || (local && !services.join_code.empty()) ? services.url : "";
}

boost::json::array new_accounts_json(Site& site, const std::vector<Id>& ids,
                                     const std::vector<NewAccount>& wanted) {
  std::map<Id, std::string> passwords;
  for (std::size_t i = 0; i < ids.size(); ++i) passwords[ids[i]] = wanted[i].password;
  return passwords_json(site, passwords);
}

boost::json::array reset_passwords(Services& services, const HttpRequest& request,
                                   const std::vector<Id>& ids) {
  std::map<Id, std::string> passwords;
  for (const Id id : ids) passwords[id] = random_code();
  set_passwords(services.site, passwords, request.caller);
  // An organiser who resets their own must still get to read the new one.
  for (const Id id : ids) services.sessions.close_all(id, services.sessions.token_of(request));
  return passwords_json(services.site, passwords);
}

}  // namespace gavel
