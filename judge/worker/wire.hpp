#pragma once

#include <string>
#include <string_view>

#include "judge/worker/manifest.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {

// The calls of `Coordinator` as HTTP requests. Each carries the token as "Authorization: Bearer".
// A change that an older worker would misread needs a new version in these paths.
inline constexpr const char* kHeartbeatPath = "/worker/v1/heartbeat";
inline constexpr const char* kClaimPath = "/worker/v1/claim";
inline constexpr const char* kFinishPath = "/worker/v1/finish";
inline constexpr const char* kGiveBackPath = "/worker/v1/give-back";
inline constexpr const char* kBlobPath = "/worker/v1/blobs/";

inline constexpr Bytes kWorkerBodyLimit = 64 * kMiB;

/// The body of a claim, of a finish (with `outcome`) and of a give-back (with `fault`).
struct JobMessage {
  std::string worker_id;
  std::string job_id;
  std::optional<Outcome> outcome;
  std::string fault;
};

std::string to_wire(const Heartbeat& heartbeat);
std::string to_wire(const HeartbeatReply& reply);
std::string to_wire(const JobMessage& message);
/// Names the job's files by hash.
std::string to_wire(const Claim& claim);

// These throw HostError if the text is not of that form.
Heartbeat parse_heartbeat(std::string_view text);
HeartbeatReply parse_heartbeat_reply(std::string_view text);
JobMessage parse_job_message(std::string_view text);
Claim parse_claim(std::string_view text, const BlobSource& fetch);

}  // namespace gavel
