#include "judge/client/api_client.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"

namespace gavel {
namespace {

constexpr Duration kFirstPoll = std::chrono::milliseconds(20);
constexpr Duration kLongestPoll = std::chrono::seconds(2);
constexpr std::chrono::minutes kLongestOutage{2};

/// Empty unless it is a string.
std::string text_property(const boost::json::value& object, std::string_view name) {
  const boost::json::value* value =
      object.is_object() ? object.get_object().if_contains(name) : nullptr;
  return value != nullptr && value->is_string() ? std::string(value->get_string()) : "";
}

std::optional<double> number_property(const boost::json::value& object, std::string_view name) {
  const boost::json::value* value = object.as_object().if_contains(name);
  if (value == nullptr || !value->is_number()) return std::nullopt;
  return value->to_number<double>();
}

boost::json::value parse_answer(const std::string& body) {
  boost::system::error_code error;
  boost::json::value value = boost::json::parse(body, error);
  if (!error) return value;
  throw UserError({}, "that address does not answer as the Contest API does",
                  "give --server the address that `gavel serve` printed");
}

std::string reason_given(const ClientResponse& response) {
  boost::system::error_code ignored;
  const std::string message = text_property(boost::json::parse(response.body, ignored), "message");
  return message.empty() ? fmt::format("the server answered {}", response.status) : message;
}

std::string listed_or_none(const std::vector<std::string>& names) {
  return names.empty() ? "none" : joined(names, ", ");
}

bool takes_file(const boost::json::value& language, const std::string& extension, bool any_case) {
  return std::ranges::any_of(language.at("extensions").as_array(), [&](const auto& entry) {
    const std::string dotted = "." + std::string(entry.as_string());
    return dotted == (any_case ? lowercase(extension) : extension);
  });
}

}  // namespace

std::string basic_authorization(const std::string& user, const std::string& password) {
  return "Basic " + encode_base64(user + ":" + password);
}

std::string site_address(std::string_view url) {
  url = trimmed(url);
  while (url.ends_with('/')) url.remove_suffix(1);
  if (url.ends_with("/api") && !url.ends_with("//api")) url.remove_suffix(4);
  return std::string(url);
}

std::string ask_password(const std::string& user) {
  const char* password = std::getenv("GAVEL_PASSWORD");
  if (password == nullptr && ::isatty(STDIN_FILENO) == 1) {
    password = ::getpass(fmt::format("Password of {}: ", printable_line(user)).c_str());
  }
  if (password != nullptr) return password;
  throw UserError({}, "no password was given", "set GAVEL_PASSWORD, or run this in a terminal");
}

ApiClient::ApiClient(const std::string& url, const std::string& user, const std::string& password)
    : client_(site_address(url)), authorization_(basic_authorization(user, password)) {}

std::string ApiClient::send(ClientRequest request) {
  request.path = "/api" + request.path;
  request.headers["Authorization"] = authorization_;
  ClientResponse response = client_.send(request);
  if (response.status / 100 == 2) return std::move(response.body);
  if (response.status >= 500) throw Unavailable(reason_given(response));
  throw UserError({}, reason_given(response),
                  response.status == 401 ? "check --user and the password" : "");
}

boost::json::value ApiClient::get(const std::string& path) {
  return parse_answer(send({.path = path}));
}

boost::json::value ApiClient::post(const std::string& path, const boost::json::value& body) {
  return parse_answer(send({.method = "POST",
                            .path = path,
                            .headers = {{"Content-Type", "application/json"}},
                            .body = boost::json::serialize(body),
                            .repeatable = false}));
}

SentSubmission ApiClient::find_problem(const std::string& contest_id, const std::string& problem) {
  std::vector<std::string> contests;
  std::vector<std::string> known;
  std::vector<SentSubmission> running;
  std::vector<SentSubmission> over;
  const boost::json::value listed = get("/contests");
  for (const boost::json::value& contest : listed.as_array()) {
    const std::string id = contests.emplace_back(text_property(contest, "id"));
    if (!contest_id.empty() && id != contest_id) continue;
    const boost::json::value problems = get("/contests/" + id + "/problems");
    // One problem's label may be another's id, which must still be a way to name that one.
    const bool is_id = std::ranges::any_of(
        problems.as_array(), [&](const auto& one) { return text_property(one, "id") == problem; });
    for (const boost::json::value& one : problems.as_array()) {
      const std::string problem_id = text_property(one, "id");
      const std::string label = text_property(one, "label");
      known.push_back(fmt::format("{} ({})", problem_id, label));
      const bool alike =
          lowercase(problem) == lowercase(problem_id) || lowercase(problem) == lowercase(label);
      if (is_id ? problem != problem_id : !alike) continue;
      const bool ended = !text_property(get("/contests/" + id + "/state"), "ended").empty();
      (ended ? over : running)
          .push_back({id, problem_id, label + ": " + text_property(one, "name")});
    }
  }
  if (!contest_id.empty() && std::ranges::count(contests, contest_id) == 0) {
    throw UserError({}, fmt::format("there is no contest '{}'", contest_id),
                    "there are: " + listed_or_none(contests));
  }
  const std::vector<SentSubmission>& matches = running.empty() ? over : running;
  if (matches.size() == 1) return matches.front();
  if (matches.empty()) {
    throw UserError({}, fmt::format("there is no problem '{}'", problem),
                    "there are: " + shortened(listed_or_none(known), 1000));
  }
  std::vector<std::string> choices;
  for (const SentSubmission& match : matches) {
    choices.push_back(fmt::format("--contest {} {}", match.contest_id, match.problem_id));
  }
  throw UserError({}, fmt::format("'{}' may mean several problems", problem),
                  "choose with " + joined(choices, " or "));
}

std::string ApiClient::find_language(const std::string& contest_id, const Program& program) {
  const boost::json::value languages = get("/contests/" + contest_id + "/languages");
  std::vector<std::string> ids;
  for (const auto& language : languages.as_array()) ids.push_back(text_property(language, "id"));
  if (std::ranges::count(ids, lowercase(program.language)) > 0) return lowercase(program.language);
  const std::string remedy = "give --language one of: " + listed_or_none(ids);
  if (!program.language.empty()) {
    throw UserError({}, fmt::format("the server has no language '{}'", program.language), remedy);
  }
  for (const bool any_case : {false, true}) {
    for (const NamedBlob& file : program.files) {
      for (const boost::json::value& language : languages.as_array()) {
        if (takes_file(language, fs::path(file.name).extension(), any_case)) {
          return text_property(language, "id");
        }
      }
    }
  }
  throw UserError({program.name}, "none of the server's languages has this extension", remedy);
}

SentSubmission ApiClient::submit(const std::string& contest_id, const std::string& problem,
                                 const Program& program) {
  SentSubmission sent = find_problem(contest_id, problem);
  sent.language = find_language(sent.contest_id, program);
  const boost::json::object archive{{"data", encode_base64(make_zip(program.files).read())}};
  const boost::json::object body{{"problem_id", sent.problem_id},
                                 {"language_id", sent.language},
                                 {"files", boost::json::array(1, archive)}};
  sent.id = text_property(post("/contests/" + sent.contest_id + "/submissions", body), "id");
  return sent;
}

std::optional<RemoteVerdict> ApiClient::current_verdict(const SentSubmission& submission) {
  const std::string contest = "/contests/" + submission.contest_id;
  const boost::json::value judgements = get(contest + "/judgements?submission_id=" + submission.id);
  if (judgements.as_array().empty()) return std::nullopt;
  const boost::json::value& latest = judgements.as_array().back();
  RemoteVerdict verdict{.verdict = text_property(latest, "judgement_type_id"),
                        .score = number_property(latest, "score"),
                        .seconds = number_property(latest, "max_run_time")};
  if (verdict.verdict.empty()) return std::nullopt;
  // Gavel's own property says why a partly accepted submission was rejected.
  if (std::string exact = text_property(latest, "verdict"); !exact.empty()) {
    verdict.verdict = std::move(exact);
  }
  if (verdict.verdict != "CE") return verdict;
  verdict.seconds.reset();
  try {
    verdict.compile_log =
        send({.path = contest + "/submissions/" + submission.id + "/compile-log"});
  } catch (const UserError&) {
    return verdict;  // The route is Gavel's own; other judges lack it.
  }
  return verdict;
}

RemoteVerdict ApiClient::await_verdict(const SentSubmission& submission) {
  const auto start = std::chrono::steady_clock::now();
  for (auto answered = start;;) {
    const auto now = std::chrono::steady_clock::now();
    // Asking again after a tenth of the time so far adds at most a tenth to it.
    const auto waited = std::chrono::duration_cast<Duration>(now - start);
    std::this_thread::sleep_for(std::clamp(waited / 10, kFirstPoll, kLongestPoll));
    try {
      if (const std::optional<RemoteVerdict> verdict = current_verdict(submission)) return *verdict;
      answered = now;
    } catch (const Unavailable&) {
      if (now - answered > kLongestOutage) throw;
    }
  }
}

}  // namespace gavel
