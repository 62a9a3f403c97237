// Judge0's routes that describe the server.

#include "judge/base/text.hpp"
#include "judge/server/http/json.hpp"
#include "judge/server/run_api/judge0_submission.hpp"
#include "judge/server/run_api/run_service.hpp"

namespace gavel {
namespace {

/// Clients choose their language ids by this.
constexpr const char* kJudge0Version = "1.13.1";

HttpResponse get_judge0_languages(const Scheduler& scheduler, const HttpRequest& request) {
  const std::vector<std::string> offered = scheduler.languages();
  boost::json::array languages;
  for (const Judge0Language& language : judge0_languages()) {
    for (const int id : language.ids) {
      if (find_judge0_language(id, offered) == nullptr) continue;
      boost::json::object entry = {{"id", id}, {"name", language.name}};
      if (request.path.find("/all") != std::string::npos) entry["is_archived"] = false;
      languages.emplace_back(std::move(entry));
    }
  }
  return json_response(languages);
}

HttpResponse get_judge0_language(const Scheduler& scheduler, const HttpRequest& request) {
  const std::int64_t id = request.id_param("id");
  const Judge0Language* language =
      find_judge0_language(static_cast<double>(id), scheduler.languages());
  if (language == nullptr) throw Refusal(Because::Unknown, "There is no such language here.");
  return json_response({{"id", id},
                        {"name", language->name},
                        {"is_archived", false},
                        {"source_file", language->source_file},
                        {"compile_cmd", nullptr},
                        {"run_cmd", nullptr}});
}

HttpResponse get_judge0_workers(const Scheduler& scheduler, const HttpRequest& /*request*/) {
  const SchedulerStatus status = scheduler.status();
  std::size_t slots = 0;
  for (const WorkerStatus& worker : status.workers) slots += worker.profile.slots;
  const boost::json::object queue = {
      {"queue", kJudge0Version},    {"size", status.waiting_api_runs},
      {"available", slots},         {"idle", slots - std::min(slots, status.running)},
      {"working", status.running},  {"paused", 0},
      {"failed", status.lost_tries}};
  return json_response(boost::json::array(1, queue));
}

boost::json::array judge0_statuses_json() {
  boost::json::array statuses;
  for (const char* description : judge0_statuses()) {
    statuses.push_back({{"id", statuses.size() + 1}, {"description", description}});
  }
  return statuses;
}

boost::json::object judge0_config_json() {
  boost::json::object config = {
      {"allowed_languages_for_compile_options", boost::json::array{"C", "C++", "Java", "Pascal"}},
      {"max_queue_size", kUnfinishedRunLimit},
      {"max_submission_batch_size", kJudge0BatchLimit},
      {"max_extract_size", kJudge0ExtractLimit / kKiB},
      {"submission_cache_duration", 0},
      {"callbacks_max_tries", 0},
      {"callbacks_timeout", 0}};
  for (const std::string& name :
       split_words("enable_wait_result enable_compiler_options enable_command_line_arguments "
                   "enable_additional_files enable_batched_submissions "
                   "allow_enable_per_process_and_thread_time_limit "
                   "allow_enable_per_process_and_thread_memory_limit")) {
    config[name] = true;
  }
  for (const std::string& name : split_words(
           "maintenance_mode use_docs_as_homepage redirect_stderr_to_stdout enable_callbacks "
           "enable_submission_delete enable_network allow_enable_network "
           "enable_per_process_and_thread_time_limit enable_per_process_and_thread_memory_limit")) {
    config[name] = false;
  }
  for (const Judge0Setting& setting : judge0_settings()) {
    config[setting.name] = static_cast<int>(setting.usual);
    config[std::string("max_") + setting.name] = static_cast<int>(setting.most);
  }
  return config;
}

}  // namespace

void add_judge0_info_routes(Router& router, const std::shared_ptr<RunService>& service) {
  const auto add = [&](const char* line,
                       HttpResponse (*handler)(const Scheduler&, const HttpRequest&)) {
    router.add(service->route(RunProtocol::Judge0, line,
                              std::bind_front(handler, std::cref(service->scheduler()))));
  };
  const auto add_fixed = [&](const char* line, const HttpResponse& response) {
    router.add(service->route(RunProtocol::Judge0, line,
                              [response](const HttpRequest& /*request*/) { return response; }));
  };
  add("GET /languages", get_judge0_languages);
  add("GET /languages/all", get_judge0_languages);
  add("GET /languages/:id", get_judge0_language);
  add("GET /workers", get_judge0_workers);
  add_fixed("GET /statuses", json_response(judge0_statuses_json()));
  add_fixed("GET /config_info", json_response(judge0_config_json()));
  add_fixed("GET /version", text_response("text/plain", kJudge0Version));
  add_fixed("GET /about", json_response({{"version", kJudge0Version},
                                         {"homepage", ""},
                                         {"source_code", ""},
                                         {"maintainer", "Gavel"}}));
  add_fixed("POST /authenticate", HttpResponse());
}

}  // namespace gavel
