#include "judge/server/dispatch/worker_routes.hpp"

#include "judge/base/text.hpp"
#include "judge/worker/wire.hpp"

namespace gavel {
namespace {

constexpr int kWorkerSlotLimit = 4096;
constexpr std::size_t kWorkerTextLimit = 100;
constexpr std::string_view kWireType = "application/json";

using WorkerHandler = HttpResponse (*)(Coordinator&, const HttpRequest&);

template <typename Message>
Message read_message(Message (*parse)(std::string_view), const HttpRequest& request) {
  try {
    return parse(request.body);
  } catch (const HostError& error) {
    throw Refusal(Because::BadInput, error.what());
  }
}

HttpResponse on_heartbeat(Coordinator& server, const HttpRequest& request) {
  Heartbeat heartbeat = read_message(parse_heartbeat, request);
  WorkerProfile& profile = heartbeat.profile;
  if (profile.id.empty() || profile.slots < 1 || profile.slots > kWorkerSlotLimit) {
    throw Refusal(Because::BadInput, "A worker needs an id, and from 1 to 4096 slots.");
  }
  profile.name = shortened(printable_line(profile.name), kWorkerTextLimit);
  profile.protections = shortened(printable_line(profile.protections), kWorkerTextLimit);
  return text_response(kWireType, to_wire(server.report(heartbeat)));
}

HttpResponse on_claim(Coordinator& server, const HttpRequest& request) {
  const JobMessage message = read_message(parse_job_message, request);
  return text_response(kWireType, to_wire(server.claim(message.worker_id, message.job_id)));
}

HttpResponse on_finish(Coordinator& server, const HttpRequest& request) {
  const JobMessage message = read_message(parse_job_message, request);
  if (!message.outcome || !message.outcome->result.verdict) {
    throw Refusal(Because::BadInput, "A finished job needs an outcome with a verdict.");
  }
  server.finish(message.worker_id, message.job_id, *message.outcome);
  return empty_response();
}

HttpResponse on_give_back(Coordinator& server, const HttpRequest& request) {
  const JobMessage message = read_message(parse_job_message, request);
  server.give_back(message.worker_id, message.job_id, message.fault);
  return empty_response();
}

HttpResponse on_fetch(Coordinator& server, const HttpRequest& request) {
  const std::string& hash = request.param("hash");
  if (!is_hash(hash)) throw Refusal(Because::Unknown, "That is not a hash.");
  try {
    return blob_response("application/octet-stream", server.fetch(hash));
  } catch (const Unavailable&) {
    throw;
  } catch (const HostError& error) {
    throw Refusal(Because::Unknown, error.what());
  }
}

Route worker_route(Scheduler& scheduler, const char* method, std::string pattern,
                   WorkerHandler handler) {
  const auto demand_token = [&scheduler](const HttpRequest& request) {
    const std::vector<std::string> words = split_words(request.header("authorization"));
    if (words.size() != 2 || lowercase(words[0]) != "bearer" || !scheduler.admits(words[1])) {
      throw Refusal(Because::NotSignedIn, "This is for workers with the server's token.");
    }
  };
  return {.method = method,
          .pattern = std::move(pattern),
          .handler =
              [&scheduler, handler, demand_token](const HttpRequest& request) {
                demand_token(request);
                return handler(scheduler, request);
              },
          .auth = RouteAuth::None,
          .body_limit = kWorkerBodyLimit,
          // So that a stranger cannot make the server read a large body.
          .screen = demand_token};
}

std::string health_of(const Scheduler& scheduler, Store& store) {
  std::string reason = store.why_unwritable();
  if (reason.empty()) reason = scheduler.why_not_judging();
  if (reason.empty()) return R"({"status":"ok"})";
  return R"({"status":"not-judging","reason":")" + reason + R"("})";
}

}  // namespace

void add_worker_routes(Router& router, Scheduler& scheduler, Store& store) {
  router.add(worker_route(scheduler, "POST", kHeartbeatPath, on_heartbeat));
  router.add(worker_route(scheduler, "POST", kClaimPath, on_claim));
  router.add(worker_route(scheduler, "POST", kFinishPath, on_finish));
  router.add(worker_route(scheduler, "POST", kGiveBackPath, on_give_back));
  router.add(worker_route(scheduler, "GET", std::string(kBlobPath) + ":hash", on_fetch));

  // Not public: how long a judging takes hints at its verdict, also in the freeze.
  router.add({.method = "GET",
              .pattern = "/metrics",
              .access = RouteAccess::Organiser,
              .handler =
                  [&scheduler](const HttpRequest& /*request*/) {
                    return text_response("text/plain; version=0.0.4; charset=utf-8",
                                         metrics_of(scheduler.status()));
                  },
              .auth = RouteAuth::Basic});
  router.add({.method = "GET",
              .pattern = "/health",
              .handler =
                  [&scheduler, &store](const HttpRequest& /*request*/) {
                    return text_response(kWireType, health_of(scheduler, store));
                  },
              .auth = RouteAuth::None});
}

}  // namespace gavel
