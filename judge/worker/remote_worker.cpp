#include "judge/worker/remote_worker.hpp"

#include <fmt/format.h>

#include "judge/base/pause.hpp"
#include "judge/base/text.hpp"
#include "judge/worker/profile.hpp"
#include "judge/worker/remote_server.hpp"

namespace gavel {
namespace {

std::optional<HeartbeatReply> first_reply(Coordinator& server, const WorkerProfile& profile,
                                          const Worker::Log& log, const std::stop_token& leave) {
  std::string last_fault;
  do {
    try {
      // As one who leaves, so that nothing is published for it before it can take anything.
      return server.report({.profile = profile, .leaving = true});
    } catch (const Unavailable& error) {
      if (std::exchange(last_fault, error.what()) != error.what()) log(last_fault + "; waiting");
    }
  } while (pause_for(std::chrono::milliseconds(500), leave));
  return std::nullopt;
}

}  // namespace

void work_for_server(Engine& engine, RemoteWorkerOptions options, const Worker::Log& log,
                     const std::stop_token& leave) {
  RemoteServer server(options.server_url, options.token, engine.cache);
  const WorkerProfile profile = make_profile(engine, options.name, engine.sandbox.jobs());
  const std::optional<HeartbeatReply> reply = first_reply(server, profile, log, leave);
  if (!reply) return;
  options.nats.stream = reply->stream;
  const std::unique_ptr<Queue> queue = connect_nats_queue(options.nats);

  JobRunner runner(engine, [&](const std::string& hash) { return server.fetch(hash); });
  Worker worker(
      server, [&] { return queue->subscribe(reply->topic); }, profile,
      std::bind_front(&JobRunner::run, &runner), log);
  log(fmt::format("{} judges for {} with {}: {} ({})", profile.name, options.server_url,
                  counted(profile.slots, "slot"), joined(profile.languages, ", "),
                  profile.protections));
  while (pause_for(std::chrono::hours(1), leave)) {
  }
  log("finishing the current jobs");
  worker.drain();
}

}  // namespace gavel
