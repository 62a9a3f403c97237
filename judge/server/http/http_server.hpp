#pragma once

#include <functional>
#include <memory>
#include <string>

#include "judge/server/http/message.hpp"

namespace gavel {

inline constexpr Bytes kHeadLimit = 16 * kKiB;
inline constexpr std::size_t kConnectionLimit = 16384;
/// From one address other than loopback. A browser opens up to seven.
inline constexpr std::size_t kConnectionsPerAddress = 4096;
/// Of all large bodies that are being read or handled.
inline constexpr Bytes kBodyBudget = 512 * kMiB;
inline constexpr int kSlowQueueLimit = 2048;

/// How to go on with a request whose head has been read.
struct Admission {
  Bytes body_limit = 0;
  bool slow = false;
  /// Called on a handler's thread, once the body is there.
  std::function<HttpResponse(HttpRequest&)> respond;
  /// Its credentials are yet to be checked, so it may take only a part of the room for bodies.
  bool unverified = false;
};

/// What an `HttpServer` serves.
class HttpService {
 public:
  virtual ~HttpService() = default;
  /// Called on the request loop, so it must not wait. May throw a Refusal.
  virtual Admission admit(HttpRequest& head) = 0;
  /// Completes every response, failures included.
  virtual void complete(const HttpRequest& request, HttpResponse& response) const = 0;
};

/// Whether the text is an IPv4 or IPv6 address, and whether one of this machine's loopback.
bool is_ip_address(const std::string& text);
bool is_loopback_address(const std::string& text);

/// HTTP/1.1 on one thread, which only moves bytes; handlers run on others.
class HttpServer {
 public:
  /// Binds at once; clients wait until `run`. Port 0 takes a free one. Throws UserError.
  HttpServer(const std::string& address, int port);
  ~HttpServer();

  int port() const;
  /// Makes SIGINT and SIGTERM call `stop`.
  void stop_on_signals();
  /// Serves on the calling thread until `stop`, and returns when no handler runs. Call it once.
  void run(HttpService& service);
  /// From any thread.
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
