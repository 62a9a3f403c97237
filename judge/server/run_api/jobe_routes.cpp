#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/server/http/json.hpp"
#include "judge/server/run_api/jobe_run.hpp"
#include "judge/server/run_api/recent_items.hpp"
#include "judge/server/run_api/run_service.hpp"

namespace gavel {
namespace {

constexpr std::size_t kJobeFileLimit = 20'000;
constexpr Bytes kJobeFileBytes = 128 * kMiB;

struct JobeState {
  std::shared_ptr<RunService> service;
  /// A client uploads a file again when a run says that it is missing, so memory is enough.
  RecentItems<Blob> files{kJobeFileLimit, kJobeFileBytes};
};

HttpResponse get_jobe_languages(JobeState& state, const HttpRequest& /*request*/) {
  const std::vector<std::string> offered = state.service->scheduler().languages();
  boost::json::array languages;
  for (const JobeLanguage& each : jobe_languages()) {
    if (std::ranges::count(offered, each.language) == 0) continue;
    languages.emplace_back(boost::json::array{each.id, each.version});
  }
  return json_response(languages);
}

HttpResponse post_jobe_run(JobeState& state, const HttpRequest& request) {
  const auto run = std::make_shared<const JobeRun>(
      read_jobe_run(parsed_body(request), state.service->scheduler().languages(),
                    [&](const std::string& id) { return state.files.find(id); }));
  return {.later = [service = state.service, run](const HttpResponse::Sender& send) {
    const auto done = [run, send](const Outcome& outcome) {
      send(json_response(jobe_result_json(*run, outcome)));
    };
    if (!service->start({{run->job, done}})) send(json_response(jobe_overload_json()));
  }};
}

HttpResponse put_jobe_file(JobeState& state, const HttpRequest& request) {
  const std::string& id = request.param("id");
  const auto is_plain = [](unsigned char each) { return std::isalnum(each) != 0; };
  if (id.size() < 8 || id.size() > 128 || !std::ranges::all_of(id, is_plain)) {
    throw Refusal(Because::BadInput, "A file's id must be 8 to 128 letters and digits");
  }
  const Blob content = Blob::of_text(JsonFields(request).bytes("file_contents"));
  state.files.put(id, content, content.size());
  return empty_response();
}

HttpResponse check_jobe_file(JobeState& state, const HttpRequest& request) {
  if (!state.files.find(request.param("id"))) throw Refusal(Because::Unknown, "No such file");
  return empty_response();
}

}  // namespace

void add_jobe_routes(Router& router, const std::shared_ptr<RunService>& service) {
  const auto state = std::make_shared<JobeState>();
  state->service = service;
  const auto add = [&](const char* line, HttpResponse (*handler)(JobeState&, const HttpRequest&)) {
    router.add(
        service->route(RunProtocol::Jobe, line, [state, handler](const HttpRequest& request) {
          try {
            return handler(*state, request);
          } catch (const Refusal& refusal) {
            return json_response(boost::json::string(valid_utf8(refusal.what())),
                                 static_cast<int>(refusal.reason));
          }
        }));
  };
  add("GET /languages", get_jobe_languages);
  add("POST /runs", post_jobe_run);
  add("PUT /files/:id", put_jobe_file);
  add("GET /files/:id", check_jobe_file);
}

}  // namespace gavel
