#pragma once

#include <string>
#include <thread>

#include <boost/json/parse.hpp>
#include <fmt/format.h>

#include "judge/client/api_client.hpp"
#include "judge/contest/api_times.hpp"
#include "judge/server/server.hpp"
#include "judge/server/site/served_folder.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/folder.hpp"

namespace gavel::testing {

inline const std::string kTeamPassword = "not a secret";

/// The contest "cup": five hours with a freeze in the last, the problems "twice" (A) and "again"
/// (B), which both ask for twice a number, the teams t1, t2, ... and the organiser "jury".
inline Files cup_package(Millis elapsed, int teams = 2, const std::string& type = "pass-fail") {
  Files files = {
      {"contest.yaml", fmt::format("id: cup\nname: The Cup\nstart_time: {}\nduration: 5:00:00\n"
                                   "scoreboard_freeze_duration: 1:00:00\nscoreboard_type: {}\n",
                                   api_time(current_moment() - elapsed), type)},
      {"problems.yaml", "- {id: twice, label: A}\n- {id: again, label: B}\n"},
      {"accounts.yaml",
       fmt::format("- {{username: jury, type: admin, password: {}}}\n", kTeamPassword)}};
  for (int team = 1; team <= teams; ++team) {
    files["accounts.yaml"] +=
        fmt::format("- {{username: t{0}, team_id: t{0}, password: {1}}}\n", team, kTeamPassword);
  }
  for (const std::string folder : {"problems/twice/", "problems/again/"}) {
    files[folder + "problem.yaml"] =
        "problem_format_version: 2025-09\nname: Doubling\nlimits: {time_limit: 5}\n";
    files[folder + "data/secret/1.in"] = "7\n";
    files[folder + "data/secret/1.ans"] = "14\n";
  }
  return files;
}

/// A whole site in this process, on loopback.
class ApiSite {
 public:
  explicit ApiSite(const Files& package,
                   const SiteOptions& options = {.submissions_per_minute = 1000})
      : package_(package),
        server_(shared_engine(), {.port = 0, .data = data_.path(), .site = options}) {
    load_served_folder(server_.site(), package_.path(), {}, [](const std::string& /*warning*/) {});
    thread_ = std::jthread([this] { server_.run(); });
    HttpClient(url(), std::chrono::minutes(2)).send({.path = "/health"});
    if (options.dispatch.jobs > 0)
      eventually([&] { return !site().scheduler().languages().empty(); });
  }
  ~ApiSite() { server_.stop(); }

  Site& site() { return server_.site(); }
  std::string url() const { return server_.url(); }
  ApiClient client(const std::string& user) const { return {url(), user, kTeamPassword}; }
  Id account_id(const std::string& user) {
    Id id = 0;
    site().inspect([&](const Records& records) { id = records.find_account(user)->id; });
    return id;
  }

  /// `user` is empty for the public.
  ClientResponse send(const std::string& user, ClientRequest request) const {
    if (!user.empty()) request.headers["Authorization"] = basic_authorization(user, kTeamPassword);
    request.headers.try_emplace("Content-Type", "application/json");
    return HttpClient(url()).send(request);
  }
  /// `path` is below the contest's.
  ClientResponse ask(const std::string& user, const std::string& path,
                     const std::string& method = "GET", const std::string& body = "") const {
    return send(user, {.method = method, .path = "/api/contests/cup" + path, .body = body});
  }
  boost::json::value get(const std::string& user, const std::string& path) const {
    const ClientResponse response = ask(user, path);
    if (response.status != 200) throw HostError(path + ": " + response.body);
    return boost::json::parse(response.body);
  }

 private:
  Folder package_;
  TempFolder data_;
  Server server_;
  std::jthread thread_;
};

}  // namespace gavel::testing
