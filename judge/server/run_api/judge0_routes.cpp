// Judge0's routes that take and show submissions.

#include <map>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/server/http/json.hpp"
#include "judge/server/run_api/judge0_submission.hpp"
#include "judge/server/run_api/recent_items.hpp"
#include "judge/server/run_api/run_service.hpp"

namespace gavel {
namespace {

constexpr std::size_t kKeptSubmissionLimit = 20'000;
constexpr Bytes kKeptSubmissionBytes = 128 * kMiB;
constexpr int kCreated = 201;
constexpr int kInvalidSubmission = 422;

/// The unfinished submissions, and the latest finished ones. Safe to share between threads.
class Judge0Submissions : public std::enable_shared_from_this<Judge0Submissions> {
 public:
  using Finished = std::function<void(const Judge0Submission&)>;

  explicit Judge0Submissions(std::shared_ptr<RunService> service) : service_(std::move(service)) {}

  std::vector<std::string> languages() const { return service_->scheduler().languages(); }

  /// Queues them all, or throws a Refusal.
  void start(const std::vector<Judge0Submission>& submissions, const Finished& finished = {}) {
    std::vector<RunService::Order> orders;
    const std::lock_guard lock(mutex_);
    for (const Judge0Submission& each : submissions) {
      const auto self = shared_from_this();
      orders.push_back({each.job,
                        std::bind_front(&Judge0Submissions::finish, self, each.token, finished),
                        std::bind_front(&Judge0Submissions::begin, self, each.token)});
    }
    if (!service_->start(std::move(orders))) throw Refusal(Because::Busy, "queue is full");
    for (const Judge0Submission& each : submissions) unfinished_.emplace(each.token, each);
  }

  /// Null if there is none.
  std::shared_ptr<const Judge0Submission> find(const std::string& token) {
    const std::lock_guard lock(mutex_);
    const auto found = unfinished_.find(token);
    if (found != unfinished_.end()) return std::make_shared<Judge0Submission>(found->second);
    return finished_.find(token).value_or(nullptr);
  }

 private:
  void begin(const std::string& token) {
    const std::lock_guard lock(mutex_);
    const auto found = unfinished_.find(token);
    if (found != unfinished_.end()) found->second.started = true;
  }

  void finish(const std::string& token, const Finished& finished, const Outcome& outcome) {
    std::unique_lock lock(mutex_);
    const auto done =
        std::make_shared<Judge0Submission>(std::move(unfinished_.extract(token).mapped()));
    done->finished = current_moment();
    done->outcome = outcome;
    Bytes size = size_of_run(done->job) + outcome.result.compile_log.size();
    if (const auto* zip = done->settings.if_contains("additional_files"))
      size += zip->as_string().size();
    if (const auto& run = outcome.api_run) size += run->output.size() + run->error_output.size();
    finished_.put(token, done, size);
    lock.unlock();
    if (finished) finished(*done);
  }

  const std::shared_ptr<RunService> service_;
  std::mutex mutex_;
  std::map<std::string, Judge0Submission> unfinished_;
  RecentItems<std::shared_ptr<const Judge0Submission>> finished_{kKeptSubmissionLimit,
                                                                 kKeptSubmissionBytes};
};

bool is_in_base64(const HttpRequest& request) {
  return request.query_value("base64_encoded") == "true";
}

std::vector<std::string> fields_asked_for(const HttpRequest& request) {
  return judge0_fields(request.query_value("fields").value_or(""));
}

std::string advice_to_use_base64(std::string_view subject) {
  return fmt::format(
      "some attributes for {} cannot be converted to UTF-8, use base64_encoded=true query "
      "parameter",
      subject);
}

void check_batch_size(std::size_t size) {
  if (size == 0)
    throw Refusal(Because::BadInput, "there should be at least one submission in a batch");
  if (size <= kJudge0BatchLimit) return;
  throw Refusal(Because::BadInput,
                fmt::format("number of submissions in a batch should be less than or equal to {}",
                            kJudge0BatchLimit));
}

HttpResponse judge0_error(const Refusal& refusal) {
  return json_response({{"error", valid_utf8(refusal.what())}}, static_cast<int>(refusal.reason));
}

HttpResponse post_judge0_submission(Judge0Submissions& submissions, const HttpRequest& request) {
  const std::vector<std::string> fields = fields_asked_for(request);
  const bool in_base64 = is_in_base64(request);
  boost::json::object errors;
  Judge0Submission submission =
      read_judge0_submission(parsed_body(request), in_base64, submissions.languages(), errors);
  if (!errors.empty()) return json_response(errors, kInvalidSubmission);
  if (request.query_value("wait") != "true") {
    submissions.start({submission});
    return json_response({{"token", submission.token}}, kCreated);
  }
  return {.later = [&submissions, submission = std::move(submission), fields,
                    in_base64](const HttpResponse::Sender& send) {
    try {
      submissions.start({submission}, [send, fields, in_base64](const Judge0Submission& done) {
        const boost::json::object advice = {{"error", advice_to_use_base64("this submission")},
                                            {"token", done.token}};
        send(json_response(judge0_json(done, fields, in_base64).value_or(advice), kCreated));
      });
    } catch (const Refusal& refusal) {
      send(judge0_error(refusal));
    }
  }};
}

HttpResponse post_judge0_batch(Judge0Submissions& submissions, const HttpRequest& request) {
  const JsonFields body(request);
  check_batch_size(body.has("submissions") ? body.list("submissions").size() : 0);
  const std::vector<std::string> offered = submissions.languages();
  std::vector<Judge0Submission> valid;
  boost::json::array replies;
  for (const boost::json::value& each : body.list("submissions")) {
    boost::json::object reply;
    Judge0Submission submission =
        read_judge0_submission(each, is_in_base64(request), offered, reply);
    if (reply.empty()) reply["token"] = valid.emplace_back(std::move(submission)).token;
    replies.emplace_back(std::move(reply));
  }
  submissions.start(valid);
  return json_response(replies, valid.empty() ? kInvalidSubmission : kCreated);
}

boost::json::object shown_submission(const Judge0Submission& submission, const HttpRequest& request,
                                     std::string_view subject) {
  if (auto shown = judge0_json(submission, fields_asked_for(request), is_in_base64(request))) {
    return std::move(*shown);
  }
  throw Refusal(Because::BadInput, advice_to_use_base64(subject));
}

HttpResponse get_judge0_submission(Judge0Submissions& submissions, const HttpRequest& request) {
  const auto submission = submissions.find(request.param("token"));
  if (!submission) throw Refusal(Because::Unknown, "Not Found");
  return json_response(shown_submission(*submission, request, "this submission"));
}

HttpResponse get_judge0_batch(Judge0Submissions& submissions, const HttpRequest& request) {
  const std::string given = request.query_value("tokens").value_or(request.header("tokens"));
  const std::vector<std::string> tokens = split_words(replaced(given, ",", " "));
  check_batch_size(tokens.size());
  boost::json::array shown;
  for (const std::string& token : tokens) {
    boost::json::value& place = shown.emplace_back(nullptr);
    if (const auto submission = submissions.find(token)) {
      place = shown_submission(*submission, request, "one or more submissions");
    }
  }
  return json_response({{"submissions", std::move(shown)}});
}

/// Judge0 too refuses these unless it is given a second token.
HttpResponse refuse_administration(Judge0Submissions& /*submissions*/,
                                   const HttpRequest& /*request*/) {
  throw Refusal(Because::Forbidden, "listing and deleting submissions is not allowed");
}

}  // namespace

void add_judge0_routes(Router& router, const std::shared_ptr<RunService>& service) {
  const auto submissions = std::make_shared<Judge0Submissions>(service);
  const auto add = [&](const char* line,
                       HttpResponse (*handler)(Judge0Submissions&, const HttpRequest&)) {
    router.add(service->route(RunProtocol::Judge0, line,
                              [submissions, handler](const HttpRequest& request) {
                                try {
                                  return handler(*submissions, request);
                                } catch (const Refusal& refusal) {
                                  return judge0_error(refusal);
                                }
                              }));
  };
  add("POST /submissions", post_judge0_submission);
  add("POST /submissions/batch", post_judge0_batch);
  add("GET /submissions/batch", get_judge0_batch);
  add("GET /submissions/:token", get_judge0_submission);
  for (const char* line : {"GET /submissions", "DELETE /submissions/:token", "POST /authorize"}) {
    add(line, refuse_administration);
  }
}

}  // namespace gavel
