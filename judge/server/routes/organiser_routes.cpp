#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/schedule.hpp"
#include "judge/contest/words.hpp"
#include "judge/server/routes/routes.hpp"

namespace gavel {
namespace {

/// The year 9999 ends.
constexpr std::int64_t kLatestTime = 253'402'300'799'000;

boost::json::object library_problem_json(const LibraryProblem& problem) {
  return {{"id", problem.id},
          {"title", valid_utf8(problem.title)},
          {"state", word_for(problem.readiness)},
          {"message", valid_utf8(problem.message)},
          {"version", problem.version},
          {"test_count", problem.test_names.size()},
          {"time_limit_ms", to_milliseconds(problem.time_limit)},
          {"memory_limit_mib", problem.memory_limit / kMiB},
          {"scored", problem.scored}};
}

HttpResponse get_library(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  boost::json::array problems;
  for (const auto& [id, problem] : view.everything().problems) {
    problems.push_back(library_problem_json(problem));
  }
  return json_response(problems);
}

HttpResponse post_problem_upload(Services& services, const HttpRequest& request) {
  const std::string name = request.query_value("name").value_or("");
  const bool replace = request.query_value("replace") == "1";
  return json_response(library_problem_json(services.uploads.add(name, request.body, replace)));
}

ContestSettings contest_settings_in(const JsonFields& body) {
  const auto rules = parse_word<Rules>(body.text("rules"));
  if (!rules) throw Refusal(Because::BadInput, "The rules are icpc or ioi.");
  ContestSettings settings{
      .name = body.text("name"), .rules = *rules, .practice = body.flag("practice")};
  if (!settings.practice) {
    if (body.has("start")) settings.start = Moment(Millis(body.integer("start", 0, kLatestTime)));
    settings.duration = Millis(body.integer("duration_ms", 0, kLatestTime));
    settings.freeze = Millis(body.integer("freeze_ms", 0, kLatestTime));
    settings.penalty_minutes = body.integer("penalty_minutes", 0, kPenaltyLimit);
  }
  for (const boost::json::value& id : body.list("problems")) {
    if (!id.is_string()) throw Refusal(Because::BadInput, "\"problems\" must be a list of ids.");
    settings.problems.push_back({.problem_id = std::string(id.get_string())});
  }
  return settings;
}

/// Stores the settings that `decide` gives, and replies with the contest.
HttpResponse change_contest(Services& services, const HttpRequest& request,
                            const std::function<ContestSettings(const Viewpoint&)>& decide) {
  std::string id;
  services.site.change([&](const Records& records, Moment now) {
    Changes changes{.contests = {decide(Viewpoint(records, request.caller, now))}};
    id = changes.contests.front().id;
    return changes;
  });
  const SiteView view = services.site.view(request.caller);
  return json_response(contest_json(view, view.contest(id)));
}

HttpResponse post_new_contest(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  ContestSettings settings = contest_settings_in(body);
  settings.id = body.text("id");
  return change_contest(services, request, [&](const Viewpoint& view) {
    if (view.everything().contests.contains(settings.id)) {
      throw Refusal(Because::Conflict, "Another contest has this id.");
    }
    return revised_contest(view.everything(), settings, view.now());
  });
}

HttpResponse put_contest_settings(Services& services, const HttpRequest& request) {
  ContestSettings settings = contest_settings_in(JsonFields(request));
  return change_contest(services, request, [&](const Viewpoint& view) {
    settings.id = view.contest(request.param("contest")).id;
    return revised_contest(view.everything(), settings, view.now());
  });
}

HttpResponse post_contest_action(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  const std::string action = body.text("action");
  return change_contest(services, request, [&](const Viewpoint& view) {
    const Records& records = view.everything();
    const Contest& contest = view.contest(request.param("contest"));
    if (action == "start") return started_now(records, contest, view.now());
    if (action == "freeze") return frozen_now(contest, view.now());
    if (action == "end") return ended_now(contest, view.now());
    if (action == "thaw") return thawed_at(contest, view.now(), view.now());
    if (action == "finalize") return finalized_now(records, contest, view.now());
    if (action != "extend") throw Refusal(Because::BadInput, "There is no such action.");
    const auto most = std::chrono::floor<std::chrono::minutes>(kLongestContest).count();
    return extended(contest, std::chrono::minutes(body.integer("minutes", 1, most)), view.now());
  });
}

std::vector<CsvCell> results_header(const Contest& contest) {
  std::vector<CsvCell> header = {"rank", "username", "name", "solved",
                                 contest.rules == Rules::Ioi ? "score" : "penalty"};
  for (const ContestProblem& problem : contest.problems) {
    header.emplace_back(problem.label + (contest.rules == Rules::Ioi ? " score" : " solved"));
    header.emplace_back(problem.label + " tries");
    header.emplace_back(problem.label + " minute");
  }
  return header;
}

std::vector<CsvCell> results_row(const Contest& contest, const Records& records,
                                 const StandingsRow& row) {
  const Team& team = records.teams.at(row.team_id);
  std::vector<std::string> usernames;
  for (const Id id : team.accounts) usernames.push_back(records.accounts.at(id).username);
  const bool ioi = contest.rules == Rules::Ioi;
  const auto number = [](double value) { return CsvCell(value); };
  std::vector<CsvCell> cells = {number(row.rank), joined(usernames, " "), team.name,
                                number(row.solved), number(ioi ? row.score : row.penalty)};
  for (const StandingsCell& cell : row.cells) {
    cells.push_back(number(ioi ? cell.score : cell.solved ? 1 : 0));
    cells.push_back(number(cell.tries));
    cells.push_back(cell.minute ? number(*cell.minute) : CsvCell(""));
  }
  return cells;
}

HttpResponse get_results_table(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Contest& contest = view.contest(request.param("contest"));
  std::vector<std::vector<CsvCell>> table = {results_header(contest)};
  for (const StandingsRow& row : view.standings(contest, Board::Jury).rows) {
    table.push_back(results_row(contest, view.everything(), row));
  }
  HttpResponse response = text_response("text/csv; charset=utf-8", format_csv(table));
  offer_download(response, contest.id + "-results.csv");
  return response;
}

HttpResponse get_similarity(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Contest& contest = view.contest(request.param("contest"));
  const std::string problem_id = problem_from_label(view, contest, request.param("problem"));
  const std::optional<Blob> reply = services.similarity.take(view, contest, problem_id);
  return reply ? blob_response("application/json", *reply) : json_response({{"state", "working"}});
}

}  // namespace

void add_organiser_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  routes.add("GET /problems", Organiser, get_library);
  routes.add("POST /problems", Organiser, post_problem_upload,
             {.body_limit = kProblemUploadLimit, .slow = true});
  routes.add("POST /contests", Organiser, post_new_contest);
  routes.add("PUT /contests/:contest", Organiser, put_contest_settings);
  routes.add("POST /contests/:contest/actions", Organiser, post_contest_action);
  routes.add("GET /contests/:contest/results.csv", Organiser, get_results_table);
  routes.add("GET /contests/:contest/problems/:problem/similarity", Organiser, get_similarity);
}

}  // namespace gavel
