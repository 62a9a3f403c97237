#pragma once

#include <map>
#include <memory>
#include <string>

#include "judge/base/units.hpp"

namespace gavel {

struct ClientRequest {
  std::string method = "GET";
  std::string path;  ///< Below the client's address; starts with '/', and is already encoded.
  std::map<std::string, std::string> headers;
  std::string body;
  /// Whether it does no harm if the server gets it twice. Only then is a connection reused.
  bool repeatable = true;
};

struct ClientResponse {
  int status = 0;
  std::map<std::string, std::string> headers;  ///< With names in lower case.
  std::string body;
};

/// Talks HTTP or HTTPS to one server, and follows no redirect. Certificates are checked against the
/// system's authorities, or those in $SSL_CERT_FILE. Safe to share between threads.
class HttpClient {
 public:
  /// `url` is "http://host:port" or "https://host/folder". `patience` is the longest silence.
  /// Throws UserError.
  explicit HttpClient(const std::string& url, Duration patience = std::chrono::seconds(30));
  ~HttpClient();

  /// Any status is an answer. Throws Unavailable if none comes.
  ClientResponse send(const ClientRequest& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
