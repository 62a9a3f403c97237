#pragma once

#include <thread>

#include "judge/server/run_api/run_api.hpp"
#include "judge/server/server.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/visitor.hpp"

namespace gavel::testing {

inline const std::string kRunToken = "a-token-for-the-run-api";

struct JsonReply {
  int status = 0;
  Json body;
};

/// A server in this process that offers the run API, with the real sandbox.
class RunServer {
 public:
  explicit RunServer(SchedulerOptions dispatch = {})
      : server_(shared_engine(), {.port = 0,
                                  .data = folder_ / "data",
                                  .run_token = kRunToken,
                                  .site = {.dispatch = std::move(dispatch)}}),
        thread_([this] { server_.run(); }) {}
  RunServer(const RunServer&) = delete;
  RunServer& operator=(const RunServer&) = delete;
  ~RunServer() { server_.stop(); }

  Server& server() { return server_; }
  bool await_worker() {
    return eventually([this] { return !server_.site().scheduler().languages().empty(); });
  }

  /// These take a method and a path below the protocol's own.
  JsonReply judge0(const std::string& line, const Json& body = {}) const {
    return send(replaced(line, " ", std::string(" ") + kJudge0Path), "X-Auth-Token", body);
  }
  JsonReply jobe(const std::string& line, const Json& body = {}) const {
    return send(replaced(line, " ", std::string(" ") + kJobePath), "X-API-KEY", body);
  }

  /// Waits for Judge0's submission to finish, and returns all of its fields.
  Json run(const Json& submission) const {
    return judge0("POST /submissions?wait=true&fields=*", submission).body;
  }
  Json await(const Json& token, const std::string& query = "") const {
    Json shown;
    eventually([&] {
      shown = judge0("GET /submissions/" + text_of(token) + query).body;
      return shown.at("status").at("id").as_int64() > 2;
    });
    return shown;
  }

 private:
  JsonReply send(const std::string& line, const std::string& header, const Json& body) const {
    const Reply reply = Wire(server_.port())
                            .exchange(line, {{header, kRunToken}},
                                      body.is_null() ? "" : boost::json::serialize(body));
    return {reply.status, reply.body.empty() ? Json() : boost::json::parse(reply.body)};
  }

  const Folder folder_{Files()};
  Server server_;
  std::jthread thread_;
};

}  // namespace gavel::testing
