#pragma once

#include <string>

#include "judge/base/cache.hpp"
#include "judge/client/http_client.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {

/// $GAVEL_WORKER_TOKEN. Throws UserError if it is missing, short enough to guess, or unfit for a
/// header.
std::string worker_token_from_environment();

/// The server on another machine. Blobs are checked against their hashes and kept in the cache.
/// Calls throw UserError if the server refuses the token or does not speak this protocol.
class RemoteServer : public Coordinator {
 public:
  RemoteServer(const std::string& url, std::string token, Cache& cache)
      : client_(url), token_(std::move(token)), cache_(cache) {}

  HeartbeatReply report(const Heartbeat& heartbeat) override;
  Claim claim(const std::string& worker_id, const std::string& job_id) override;
  void finish(const std::string& worker_id, const std::string& job_id,
              const Outcome& outcome) override;
  void give_back(const std::string& worker_id, const std::string& job_id,
                 const std::string& fault) override;
  Blob fetch(const std::string& hash) override;

 private:
  ClientResponse send(ClientRequest request);
  std::string post(const char* path, std::string body);

  HttpClient client_;
  std::string token_;
  Cache& cache_;
};

}  // namespace gavel
