#pragma once

#include <stop_token>
#include <string>

#include "judge/worker/worker.hpp"

namespace gavel {

struct RemoteWorkerOptions {
  std::string server_url;
  std::string token;
  NatsOptions nats;  ///< The server names the stream.
  std::string name;  ///< Empty for the host's.
};

/// Joins a server, waiting for it if it is down, and judges for it until `leave` is requested; then
/// finishes the jobs that it holds. Throws UserError if the server or NATS turns it away.
void work_for_server(Engine& engine, RemoteWorkerOptions options, const Worker::Log& log,
                     const std::stop_token& leave);

}  // namespace gavel
