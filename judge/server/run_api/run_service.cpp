#include "judge/server/run_api/run_service.hpp"

#include "judge/base/text.hpp"
#include "judge/server/run_api/run_api.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

constexpr Bytes kRunBodyLimit = 16 * kMiB;
constexpr int kWrongTokensPerMinute = 60;
constexpr int kRunRequestsPerSecond = 10'000;

}  // namespace

Bytes size_of_run(const Job& job) {
  const ApiRun& run = job.api_run.value();
  Bytes size = job.input.value_or(Blob()).size() + run.answer.value_or(Blob()).size();
  for (const NamedBlob& file : job.program.files) size += file.content.size();
  for (const NamedBlob& file : run.files) size += file.content.size();
  return size;
}

RunService::RunService(Scheduler& scheduler, std::string token)
    : scheduler_(scheduler),
      token_(std::move(token)),
      wrong_tokens_(kWrongTokensPerMinute, std::chrono::minutes(1), "Too many wrong tokens"),
      requests_(kRunRequestsPerSecond, std::chrono::seconds(1), "Too many requests") {}

Route RunService::route(RunProtocol protocol, const std::string& line,
                        std::function<HttpResponse(const HttpRequest&)> handler) {
  const std::vector<std::string> words = split_words(line);
  return {.method = words.at(0),
          .pattern = (protocol == RunProtocol::Judge0 ? kJudge0Path : kJobePath) + words.at(1),
          .handler = std::move(handler),
          .auth = RouteAuth::None,
          .body_limit = kRunBodyLimit,
          .screen = std::bind_front(&RunService::admit, shared_from_this(), protocol)};
}

void RunService::admit(RunProtocol protocol, const HttpRequest& head) {
  // The right token must wait too, or the limit would not slow down guessing.
  wrong_tokens_.take(head.address);
  if (protocol == RunProtocol::Jobe) {
    if (!same_secret(head.header("x-api-key"), token_)) {
      throw Refusal(Because::Forbidden, "The header X-API-KEY must hold the server's token.");
    }
  } else if (!same_secret(head.query_value("X-Auth-Token").value_or(head.header("x-auth-token")),
                          token_)) {
    throw Refusal(Because::NotSignedIn, "The header X-Auth-Token must hold the server's token.");
  }
  wrong_tokens_.give_back(head.address);
  requests_.take("");
}

bool RunService::start(std::vector<Order> orders) {
  Bytes bytes = 0;
  for (const Order& order : orders) bytes += size_of_run(order.job);
  {
    const std::lock_guard lock(mutex_);
    if (unfinished_ + orders.size() > kUnfinishedRunLimit ||
        unfinished_bytes_ + bytes > kUnfinishedRunBytes) {
      return false;
    }
    unfinished_ += orders.size();
    unfinished_bytes_ += bytes;
  }
  for (Order& order : orders) {
    auto done = [self = shared_from_this(), size = size_of_run(order.job),
                 then = std::move(order.done)](const Outcome& outcome) {
      {
        const std::lock_guard lock(self->mutex_);
        --self->unfinished_;
        self->unfinished_bytes_ -= size;
      }
      then(outcome);
    };
    scheduler_.run(std::move(order.job), "run API", std::move(done), std::move(order.begun));
  }
  return true;
}

}  // namespace gavel
