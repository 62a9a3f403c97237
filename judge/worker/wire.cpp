#include "judge/worker/wire.hpp"

#include "judge/worker/json_codec.hpp"

namespace gavel {

// JsonCodec finds these by their arguments, which it could not do in an anonymous namespace.

static std::vector<std::string_view> json_names(Verdict /*unused*/) {
  return {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
}

static std::vector<std::string_view> json_names(JobKind /*unused*/) {
  return {"judging", "trial", "search"};
}

static std::vector<std::string_view> json_names(Claim::Answer /*unused*/) {
  return {"granted", "later", "gone"};
}

std::string_view name_of(JobKind kind) { return json_names(kind)[static_cast<std::size_t>(kind)]; }

static void describe(JsonCodec& field, TestResult& test) {
  field("name", test.name);
  field("verdict", test.verdict);
  field("cpu_us", test.cpu);
  field("wall_us", test.wall);
  field("memory", test.memory);
  field("score", test.score);
  field("borderline", test.borderline);
  field("message", test.message);
  field("team_message", test.team_message);
  field("error_output", test.error_output);
  field("answer_excerpt", test.answer_excerpt);
  field("output_excerpt", test.output_excerpt);
  field("excerpt_line", test.excerpt_line);

  // The server cannot fetch from a worker, so an output travels whole.
  std::optional<std::string> output;
  if (test.output) output = test.output->read();
  field("output", output);
  if (output) test.output = Blob::of_text(std::move(*output));
}

static void describe(JsonCodec& field, GroupResult& group) {
  field("name", group.name);
  field("verdict", group.verdict);
  field("score", group.score);
  field("max_score", group.max_score);
}

static void describe(JsonCodec& field, Result& result) {
  field("problem", result.problem);
  field("submission", result.submission);
  field("language", result.language);
  field("verdict", result.verdict);
  field("score", result.score);
  field("max_score", result.max_score);
  field("groups", result.groups);
  field("compile_log", result.compile_log);
  field("message", result.message);
  field("tests", result.tests);
  field("test_count", result.test_count);
  field("time_limit_us", result.time_limit);
  field("memory_limit", result.memory_limit);
}

static void describe(JsonCodec& field, Counterexample& counterexample) {
  field("verdict", counterexample.verdict);
  field("input", counterexample.input);
  field("answer", counterexample.answer);
  field("output", counterexample.output);
  field("message", counterexample.message);
  field("seed", counterexample.seed);
  field("shrunk", counterexample.shrunk);
}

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
std::string to_wire(const Claim& claim) { return JsonCodec::write(claim); }

Heartbeat parse_heartbeat(std::string_view text) { return JsonCodec::read<Heartbeat>(text); }
HeartbeatReply parse_heartbeat_reply(std::string_view text) {
  return JsonCodec::read<HeartbeatReply>(text);
}
JobMessage parse_job_message(std::string_view text) { return JsonCodec::read<JobMessage>(text); }
Claim parse_claim(std::string_view text, const BlobSource& fetch) {
  return JsonCodec::read<Claim>(text, fetch);
}

}  // namespace gavel
