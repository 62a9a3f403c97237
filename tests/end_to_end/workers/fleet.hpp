#pragma once

#include <string>

#include "tests/judge/server/api/api_site.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel::testing {

inline const std::string kFleetToken = "a-token-for-the-tests";

/// `gavel serve` on a contest package, as a process.
class ServerProcess {
 public:
  ServerProcess(const fs::path& package, const std::vector<std::string>& flags)
      : argv_{gavel_program(), "serve",  package, "--port",
              port_.number(),  "--data", data(),  "--submissions-per-minute",
              "1000"} {
    argv_.insert(argv_.end(), flags.begin(), flags.end());
  }

  fs::path data() const { return folder_.path() / "data"; }
  std::string url() const { return "http://" + port_.address(); }
  ApiClient client(const std::string& user) const { return {url(), user, kTeamPassword}; }
  Process& process() { return process_.value(); }

  void kill() { process_.reset(); }
  void start() {
    process_.emplace(argv_, ProcessOptions{.environment = {"GAVEL_WORKER_TOKEN=" + kFleetToken}});
    eventually([&] {
      return !process_->out().empty() || process_->err().find("error") != std::string::npos;
    });
    if (process_->out().empty()) throw HostError("the server did not start: " + process_->err());
  }

  /// `name` is without "gavel_".
  double metric(const std::string& name) const {
    const std::string text =
        HttpClient(url())
            .send({.path = "/metrics",
                   .headers = {{"Authorization", basic_authorization("jury", kTeamPassword)}}})
            .body;
    const std::string start = "\ngavel_" + name + " ";
    if (text.find(start) == std::string::npos) throw HostError("no " + name + " in " + text);
    return std::stod(text.substr(text.find(start) + start.size()));
  }

 private:
  ReservedPort port_;
  TempFolder folder_;
  std::vector<std::string> argv_;
  std::optional<Process> process_;
};

/// `gavel worker`, with a cache of its own.
class WorkerProcess {
 public:
  WorkerProcess(const std::string& server_url, const std::string& nats_urls,
                std::vector<std::string> environment = {})
      : argv_{gavel_program(), "worker",  "--server", server_url,
              "--nats",        nats_urls, "--jobs",   "2"},
        environment_{"GAVEL_WORKER_TOKEN=" + kFleetToken,
                     "GAVEL_CACHE_DIR=" + cache_.path().string()} {
    environment_.insert(environment_.end(), environment.begin(), environment.end());
    restart();
  }

  Process& process() { return process_.value(); }
  /// With SIGKILL.
  void restart() { process_.emplace(argv_, ProcessOptions{.environment = environment_}); }
  bool says(const std::string& text) {
    return eventually([&] { return process_->err().find(text) != std::string::npos; });
  }

 private:
  TempFolder cache_;
  std::vector<std::string> argv_;
  std::vector<std::string> environment_;
  std::optional<Process> process_;
};

}  // namespace gavel::testing
