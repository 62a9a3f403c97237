#include "judge/worker/remote_server.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/worker/wire.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShortestToken = 16;

HostError refusal(const ClientResponse& response) {
  return HostError{fmt::format("the server answered {}: {}", response.status,
                               printable_line(shortened(trimmed(response.body), 200)))};
}

}  // namespace

std::string worker_token_from_environment() {
  const char* value = std::getenv("GAVEL_WORKER_TOKEN");
  std::string token(trimmed(value == nullptr ? "" : value));
  const bool plain = std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
  if (token.size() >= kShortestToken && plain) return token;
  throw UserError({},
                  token.empty() ? std::string("GAVEL_WORKER_TOKEN is not set")
                                : fmt::format("GAVEL_WORKER_TOKEN needs at least {} ASCII "
                                              "characters, and no spaces",
                                              kShortestToken),
                  "give the server and its workers the same secret, such as the output of "
                  "`openssl rand -hex 32`");
}

ClientResponse RemoteServer::send(ClientRequest request) {
  request.headers["Authorization"] = "Bearer " + token_;
  ClientResponse response = client_.send(request);
  if (response.status == 401) {
    throw UserError({}, "the server refuses this worker's token",
                    "start it with --nats, and with the same GAVEL_WORKER_TOKEN");
  }
  // A proxy in front of a server that is down answers 502 to 504.
  if (response.status > 500 || response.status == 429) throw Unavailable(refusal(response).what());
  return response;
}

std::string RemoteServer::post(const char* path, std::string body) {
  ClientResponse response = send({.method = "POST",
                                  .path = path,
                                  .headers = {{"Content-Type", "application/json"}},
                                  .body = std::move(body)});
  if (response.status == 404 || response.status == 405) {
    throw UserError({}, fmt::format("the server has no route {}", path),
                    "give --server the address of a `gavel serve` of the same version");
  }
  if (response.status / 100 != 2) throw refusal(response);
  return std::move(response.body);
}

HeartbeatReply RemoteServer::report(const Heartbeat& heartbeat) {
  return parse_heartbeat_reply(post(kHeartbeatPath, to_wire(heartbeat)));
}

Claim RemoteServer::claim(const std::string& worker_id, const std::string& job_id) {
  return parse_claim(post(kClaimPath, to_wire(JobMessage{worker_id, job_id})),
                     [this](const std::string& hash) { return fetch(hash); });
}

void RemoteServer::finish(const std::string& worker_id, const std::string& job_id,
                          const Outcome& outcome) {
  post(kFinishPath, to_wire(JobMessage{worker_id, job_id, outcome}));
}

void RemoteServer::give_back(const std::string& worker_id, const std::string& job_id,
                             const std::string& fault) {
  post(kGiveBackPath, to_wire(JobMessage{worker_id, job_id, std::nullopt, fault}));
}

Blob RemoteServer::fetch(const std::string& hash) {
  if (!is_hash(hash)) throw HostError("the server named a file by something else than a hash");
  if (std::optional<Blob> cached = cache_.find_blob(hash)) return *cached;
  ClientResponse response = send({.path = kBlobPath + hash});
  if (response.status != 200) throw refusal(response);
  const Blob blob = Blob::of_text(std::move(response.body));
  if (blob.hash() != hash) throw HostError(fmt::format("the file {} arrived damaged", hash));
  return cache_.put_blob(blob);
}

}  // namespace gavel
