#pragma once

#include <functional>
#include <memory>
#include <string>

#include "judge/server/http/router.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

struct ServerOptions {
  std::string listen = "127.0.0.1";
  int port = 8080;  ///< 0 for any that is free.
  /// The address that users type, if that is a proxy's or a DNS name.
  std::string url;
  fs::path data = "gavel-data";
  /// Offers a link that makes an organiser, even if the site has one.
  bool new_organiser = false;
  /// Unless it is empty, the run API is served to those who send this token.
  std::string run_token;
  SiteOptions site;
};

/// A whole site: its data, its judging, its pages and its API.
class Server {
 public:
  /// Takes the port and the data folder. The engine must outlive it. Throws UserError.
  Server(Engine& engine, const ServerOptions& options);
  ~Server();

  Site& site();
  const Router& router() const;
  int port() const;
  /// Where users find it, without a slash at the end.
  std::string url() const;
  /// What registering needs; empty if only this machine can reach the site.
  const std::string& join_code() const;
  /// A link that makes one organiser; empty if the site has one. Ask before `run`.
  std::string offer_setup_link();

  /// Judges and serves until `stop`. Call it once.
  void run();
  void stop();
  void stop_on_signals();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
