#pragma once

#include <thread>

#include <gmock/gmock.h>

#include "judge/server/server.hpp"
#include "judge/server/site/served_folder.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/sum_problem.hpp"
#include "tests/support/visitor.hpp"

namespace gavel::testing {

using ::testing::HasSubstr;
using ::testing::Not;

inline const std::string kWrongSum = sum_solution("sum += n > 3;");

inline Files placed_in(const std::string& folder, const Files& files) {
  Files placed;
  for (const auto& [name, content] : files) placed[folder + "/" + name] = content;
  return placed;
}

inline Json cup_settings(const Json& start, const std::string& problem = "sum") {
  return {
      {"id", "cup"},          {"name", "Cup"},         {"rules", "icpc"},
      {"practice", false},    {"start", start},        {"duration_ms", 3'600'000},
      {"freeze_ms", 600'000}, {"penalty_minutes", 20}, {"problems", boost::json::array{problem}}};
}

inline bool is_prepared(const Json& problem) { return problem.at("state") != "preparing"; }

/// A server in this process, with the real sandbox, whose organiser `coach` is signed in.
class RunningSite {
 public:
  explicit RunningSite(const Files& files = placed_in("sum", sum_problem()),
                       ServerOptions options = {})
      : folder(placed_in("served", files)), options_(std::move(options)) {
    fs::create_directories(folder / "served");
    options_.port = 0;
    options_.data = folder / "data";
    start();
    setup_link = server->offer_setup_link();
    run();
    coach.enrol("coach", setup_link);
  }
  ~RunningSite() { stop(); }

  /// Visitors keep their sessions.
  void restart() {
    stop();
    start();
    run();
  }

  Visitor visitor() const { return {server->port()}; }
  Visitor contestant(const std::string& username) const {
    Visitor one = visitor();
    one.enrol(username);
    return one;
  }
  void act(const char* action) { coach.post("/contests/cup/actions", {{"action", action}}); }

  /// Sends one of the organiser's requests, and throws unless it succeeds.
  Json ask(const std::string& line, const Json& body = boost::json::object()) {
    return Visitor::granted(coach.send(line, boost::json::serialize(body)));
  }
  /// What a page would ask about before it sends this, a sentence to a line.
  std::string preview(const std::string& line, const Json& body = boost::json::object()) {
    const Json reply =
        ask(line + (line.find('?') == std::string::npos ? "?" : "&") + "preview=1", body);
    std::string sentences;
    for (const Json& each : reply.at("consequences").as_array()) sentences += text_of(each) + "\n";
    return sentences;
  }
  /// Returns the problem's page in the library, once the upload is ready or has failed.
  Json upload(const std::string& id, const std::string& archive) {
    Visitor::granted(coach.send("POST /site/problems?replace=1&name=" + id + ".zip", archive));
    return coach.await("/problems/" + id, is_prepared);
  }
  bool has_blob(const std::string& content) const {
    return server->site().store().find_blob(hash_of(content)).has_value();
  }

  const Folder folder;
  std::unique_ptr<Server> server;
  std::vector<std::string> warnings;
  std::string setup_link;
  Visitor coach;

 private:
  void start() {
    server = std::make_unique<Server>(shared_engine(), options_);
    coach.port = options_.port = server->port();
    load_served_folder(server->site(), folder / "served", {},
                       [this](const std::string& warning) { warnings.push_back(warning); });
  }
  void run() {
    thread_ = std::jthread([this] { server->run(); });
    eventually([this] { return !server->site().scheduler().languages().empty(); });
  }
  void stop() {
    if (server) server->stop();
    thread_ = {};
    server.reset();
  }

  ServerOptions options_;
  std::jthread thread_;
};

}  // namespace gavel::testing
