#pragma once

#include <functional>
#include <string>

#include <boost/beast/core/detail/base64.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "tests/support/eventually.hpp"
#include "tests/support/wire.hpp"

namespace gavel::testing {

using Json = boost::json::value;

inline const std::string kPassword = "correct horse";

inline std::string text_of(const Json& value) { return std::string(value.as_string()); }

inline std::string in_base64(const std::string& bytes) {
  namespace base64 = boost::beast::detail::base64;
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

inline std::string basic_credentials(const std::string& username,
                                     const std::string& password = kPassword) {
  return "Basic " + in_base64(username + ":" + password);
}

inline Json solution_json(const std::string& source, const std::string& label = "A",
                          const std::string& language = "c", const std::string& name = "a.c") {
  const Json file = {{"name", name}, {"base64", in_base64(source)}};
  return {{"problem", label}, {"language", language}, {"files", boost::json::array{file}}};
}

/// Does what the browser application does, with a session of its own.
struct Visitor {
  /// `line` is a method and a whole path.
  Reply send(const std::string& line, const std::string& body = "", Headers extra = {}) {
    extra.insert(headers.begin(), headers.end());
    Reply reply = Wire(port).exchange(line, extra, body);
    if (reply.headers.contains("set-cookie")) {
      headers["Cookie"] = split(reply.headers.at("set-cookie"), ';').front();
      headers["X-Gavel-CSRF"] = text_of(boost::json::parse(reply.body).at("csrf"));
    }
    return reply;
  }

  /// These take a path below /site. `get` and `post` throw unless they succeed.
  Reply try_post(const std::string& path, const Json& body = boost::json::object()) {
    return send("POST /site" + path, boost::json::serialize(body));
  }
  Json post(const std::string& path, const Json& body = boost::json::object()) {
    return granted(try_post(path, body));
  }
  Json get(const std::string& path) { return granted(send("GET /site" + path)); }

  /// Registers, or becomes an organiser if a setup link is given.
  void enrol(const std::string& username, const std::string& link = "") {
    post(link.empty() ? "/register" : "/setup", {{"username", username},
                                                 {"password", kPassword},
                                                 {"token", link.substr(link.find('#') + 1)}});
    headers["Authorization"] = basic_credentials(username);
  }

  /// Asks again until the reply is `ready`.
  Json await(const std::string& path, const std::function<bool(const Json&)>& ready) {
    Json reply;
    if (!eventually([&] { return ready(reply = get(path)); })) {
      throw HostError(path + " stays at " + boost::json::serialize(reply));
    }
    return reply;
  }
  Json await_state(const std::string& path, const char* state = "done") {
    return await(path, [&](const Json& reply) { return reply.at("state") == state; });
  }

  /// Submits, and returns the submission's details once it is judged.
  Json judged(const std::string& contest, const std::string& source,
              const std::string& label = "A") {
    const Json sent = post("/contests/" + contest + "/submissions", solution_json(source, label));
    return await_state("/submissions/" + text_of(sent.at("id")));
  }

  static Json granted(const Reply& reply) {
    if (reply.status >= 300) throw HostError("refused: " + reply.body);
    return reply.body.empty() ? Json() : boost::json::parse(reply.body);
  }

  int port = 0;
  Headers headers = {{"X-Gavel-CSRF", "anonymous"}};
};

}  // namespace gavel::testing
