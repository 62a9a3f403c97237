#pragma once

#include <functional>
#include <optional>
#include <string>

#include <boost/json/value.hpp>

#include "judge/base/base64.hpp"
#include "judge/client/http_client.hpp"
#include "judge/model/program.hpp"

namespace gavel {

struct SentSubmission {
  std::string contest_id;
  std::string problem_id;
  std::string problem_name;  ///< With its label: "A: Collect Jewels".
  std::string language;
  std::string id;
};

struct RemoteVerdict {
  std::string verdict;  ///< "AC", "WA", ...
  std::optional<double> score;
  std::optional<double> seconds;  ///< Of the slowest test.
  std::string compile_log;        ///< After a compile error.
};

/// A contestant's client of the Contest API. What the server refuses is a UserError; a server that
/// fails or is out of reach, a HostError.
class ApiClient {
 public:
  /// `url` is the site's address, with or without "/api".
  ApiClient(const std::string& url, const std::string& user, const std::string& password);

  /// `problem` is an id or a label, in any letter case. With an empty `contest_id`, it must be in
  /// exactly one of the contests that are running, or else of all. A program that names no language
  /// goes by its files' extensions.
  SentSubmission submit(const std::string& contest_id, const std::string& problem,
                        const Program& program);
  /// Waits, also through a short outage of the server.
  RemoteVerdict await_verdict(const SentSubmission& submission);

  /// One request below /api, with the answer's JSON.
  boost::json::value get(const std::string& path);

 private:
  boost::json::value post(const std::string& path, const boost::json::value& body);
  std::string send(ClientRequest request);
  SentSubmission find_problem(const std::string& contest_id, const std::string& problem);
  std::string find_language(const std::string& contest_id, const Program& program);
  std::optional<RemoteVerdict> current_verdict(const SentSubmission& submission);

  HttpClient client_;
  std::string authorization_;
};

/// The value of an Authorization header.
std::string basic_authorization(const std::string& user, const std::string& password);

/// The address without "/api" and slashes at its end.
std::string site_address(std::string_view url);

/// $GAVEL_PASSWORD, or else what the user types at the terminal. Throws UserError.
std::string ask_password(const std::string& user);

}  // namespace gavel
