#include "judge/worker/wire.hpp"

#include "judge/base/json_codec.hpp"

namespace gavel {

// JsonCodec finds these by their arguments, which it could not do in an anonymous namespace.

static constexpr auto words_for(JobKind /*unused*/) {
  return std::array{"judging", "trial", "search"};
}

static constexpr auto words_for(Claim::Answer /*unused*/) {
  return std::array{"granted", "later", "gone"};
}

std::string_view name_of(JobKind kind) { return word_for(kind); }

static void describe(JsonCodec& field, Outcome& outcome) {
  field("result", outcome.result);
  field("cases", outcome.cases);
  field("counterexample", outcome.counterexample);
}

static void describe(JsonCodec& field, JobMessage& message) {
  field("worker_id", message.worker_id);
  field("job_id", message.job_id);
  field("outcome", message.outcome);
  field("fault", message.fault);
}

static void describe(JsonCodec& field, Job& job) {
  field("kind", job.kind);
  field("problem_version", job.problem_version);
  field("program", job.program);
  field("input", job.input);
  field("budget_us", job.budget);
}

static void describe(JsonCodec& field, Claim& claim) {
  field("answer", claim.answer);
  if (claim.answer == Claim::Answer::Granted) field("job", claim.job);
}

static void describe(JsonCodec& field, WorkerProfile& profile) {
  field("id", profile.id);
  field("name", profile.name);
  field("slots", profile.slots);
  field("languages", profile.languages);
  field("protections", profile.protections);
  field("calibration_us", profile.calibration);
}

static void describe(JsonCodec& field, JobProgress& progress) {
  field("job_id", progress.job_id);
  field("first_test", progress.first_test);
  field("tests", progress.tests);
}

static void describe(JsonCodec& field, Heartbeat& heartbeat) {
  field("profile", heartbeat.profile);
  field("leaving", heartbeat.leaving);
  field("jobs", heartbeat.jobs);
}

static void describe(JsonCodec& field, HeartbeatReply& reply) {
  field("stream", reply.stream);
  field("topic", reply.topic);
  field("lease_us", reply.lease);
  field("abandon", reply.abandon);
}

std::string to_wire(const Heartbeat& heartbeat) { return JsonCodec::write(heartbeat); }
std::string to_wire(const HeartbeatReply& reply) { return JsonCodec::write(reply); }
std::string to_wire(const JobMessage& message) { return JsonCodec::write(message); }
std::string to_wire(const Claim& claim) {
  return JsonCodec::write(claim, [](const Blob& /*fetched_later*/) {});
}

Heartbeat parse_heartbeat(std::string_view text) { return JsonCodec::read<Heartbeat>(text); }
HeartbeatReply parse_heartbeat_reply(std::string_view text) {
  return JsonCodec::read<HeartbeatReply>(text);
}
JobMessage parse_job_message(std::string_view text) { return JsonCodec::read<JobMessage>(text); }
Claim parse_claim(std::string_view text, const BlobSource& fetch) {
  return JsonCodec::read<Claim>(text, fetch);
}

}  // namespace gavel
