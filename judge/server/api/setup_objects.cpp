// The objects that describe a contest, as against what happens in it.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/contest/api_times.hpp"
#include "judge/report/result_json.hpp"
#include "judge/server/api/objects.hpp"

namespace gavel {
namespace {

/// The API has no contest without an end.
constexpr std::chrono::hours kPracticeDuration{24 * 365 * 100};

boost::json::value time_if_past(const std::optional<Moment>& moment, Moment now) {
  if (!moment || *moment > now) return nullptr;
  return boost::json::string(api_time(*moment));
}

boost::json::array text_array(const std::vector<std::string>& texts) {
  boost::json::array array(texts.begin(), texts.end());
  return array;
}

}  // namespace

boost::json::object api_contest(const Contest& contest) {
  boost::json::object object{
      {"id", contest.id},
      {"name", contest.name},
      {"shortname", contest.id},  // DOMjudge's client discards a list of contests without it.
      {"start_time", time_if_past(contest.start, Moment::max())},
      {"duration",
       api_reltime(contest.practice ? kPracticeDuration : contest.duration + contest.late_window)},
      {"scoreboard_freeze_duration", api_reltime(contest.practice ? Millis() : contest.freeze)},
      {"scoreboard_thaw_time", time_if_past(contest.thawed, Moment::max())},
      {"scoreboard_type", contest.rules == Rules::Icpc ? "pass-fail" : "score"},
      {"countdown_pause_time", nullptr}};
  if (contest.countdown_pause)
    object["countdown_pause_time"] = api_reltime(*contest.countdown_pause);
  if (contest.rules == Rules::Icpc) {
    object["penalty_time"] =
        api_reltime(std::chrono::minutes(contest.practice ? 0 : contest.penalty_minutes));
  }
  return object;
}

boost::json::array api_judgement_types(Rules rules) {
  boost::json::array types;
  for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE,
                                Verdict::RTE, Verdict::CE, Verdict::JE}) {
    const bool free = verdict == Verdict::AC || verdict == Verdict::CE || verdict == Verdict::JE;
    types.push_back(boost::json::object{{"id", code_of(verdict)},
                                        {"name", name_of(verdict)},
                                        {"penalty", !free},
                                        {"solved", verdict == Verdict::AC}});
  }
  if (rules == Rules::Ioi) {
    types.push_back(boost::json::object{{"id", kPartlyAccepted},
                                        {"name", "partly accepted"},
                                        {"penalty", false},
                                        {"solved", true}});
  }
  return types;
}

boost::json::array api_languages(Site& site) {
  std::vector<const Language*> languages = site.languages();
  // DOMjudge's client takes the first match and ignores case, and C++ has the extension ".C".
  std::ranges::stable_partition(languages, [](const Language* one) { return one->id == "c"; });
  boost::json::array objects;
  for (const Language* language : languages) {
    boost::json::array extensions;
    for (const std::string& dotted : language->extensions)
      extensions.emplace_back(dotted.substr(1));
    objects.push_back(boost::json::object{{"id", language->id},
                                          {"name", language->name},
                                          {"entry_point_required", false},
                                          {"extensions", std::move(extensions)}});
  }
  return objects;
}

std::string api_statement_name(const Document& statement) {
  if (statement.format != DocumentFormat::Pdf) return "";
  const bool plain = is_public_id(statement.language);
  return plain ? fmt::format("problem.{}.pdf", statement.language) : "problem.pdf";
}

boost::json::object ApiView::access() const {
  const bool scored = contest_.rules == Rules::Ioi;
  std::vector<std::pair<std::string, std::string>> served = {
      {"contest", fmt::format("id name start_time duration scoreboard_freeze_duration "
                              "scoreboard_thaw_time scoreboard_type countdown_pause_time {}",
                              scored ? "" : "penalty_time")},
      {"judgement-types", "id name penalty solved"},
      {"languages", "id name entry_point_required extensions"},
      {"problems", fmt::format("id label name ordinal rgb color time_limit memory_limit "
                               "output_limit code_limit test_data_count statement {}",
                               scored ? "max_score" : "")},
      {"teams",
       fmt::format("id label name hidden {} {}", contest_.groups.empty() ? "" : "group_ids",
                   contest_.organizations.empty() ? "" : "organization_id")},
      {"state", "started frozen ended thawed finalized end_of_updates"},
      {"submissions", "id language_id problem_id team_id time contest_time entry_point files"},
      {"judgements", fmt::format("id submission_id judgement_type_id current start_time "
                                 "start_contest_time end_time end_contest_time max_run_time {}",
                                 scored ? "score verdict" : "")},
      {"clarifications",
       "id from_team_id to_team_id to_team_ids reply_to_id problem_id text time contest_time"},
      {"scoreboard", "time contest_time state rows"},
      {"event-feed", "type id data token"}};
  if (!contest_.groups.empty()) served.emplace_back("groups", "id name");
  if (!contest_.organizations.empty())
    served.emplace_back("organizations", "id name formal_name country");
  std::string capabilities;
  if (view_.viewer() != nullptr) {
    served.emplace_back("runs",
                        "id judgement_id ordinal judgement_type_id time contest_time run_time");
    served.emplace_back("accounts", "id username name type team_id");
    capabilities = "team_submit post_clar";
  }
  if (view_.manages(contest_)) capabilities += " contest_start contest_thaw";

  boost::json::array endpoints;
  for (const auto& [type, properties] : served) {
    endpoints.push_back(
        boost::json::object{{"type", type}, {"properties", text_array(split_words(properties))}});
  }
  return {{"capabilities", text_array(split_words(capabilities))},
          {"endpoints", std::move(endpoints)}};
}

boost::json::object ApiView::state() const {
  const Moment now = view_.now();
  const std::optional<Moment> freeze = freeze_of(contest_);
  // Updates never end: upsolving and rejudging go on.
  return {{"started", time_if_past(contest_.start, now)},
          {"frozen", time_if_past(freeze, now)},
          {"ended", time_if_past(end_of(contest_), now)},
          {"thawed", time_if_past(freeze ? contest_.thawed : std::nullopt, now)},
          {"finalized", time_if_past(contest_.finalized, now)},
          {"end_of_updates", nullptr}};
}

boost::json::object ApiView::problem(const ContestProblem& entry, std::size_t ordinal) const {
  const LibraryProblem& problem = view_.problem(contest_, entry.problem_id);
  boost::json::array statements;
  for (const Document& statement : problem.statements) {
    const std::string name = api_statement_name(statement);
    if (name.empty()) continue;
    statements.push_back(boost::json::object{
        {"href",
         fmt::format("contests/{}/problems/{}/statement/{}", contest_.id, problem.id, name)},
        {"filename", name},
        {"mime", "application/pdf"}});
  }
  boost::json::object object{{"id", entry.problem_id},
                             {"label", entry.label},
                             {"name", problem.title},
                             {"ordinal", ordinal},
                             {"time_limit", std::round(to_milliseconds(problem.time_limit)) / 1000},
                             {"memory_limit", problem.memory_limit / kMiB},
                             {"output_limit", problem.output_limit / kMiB},
                             {"code_limit", problem.code_limit / kKiB},
                             {"test_data_count", problem.test_names.size()},
                             {"statement", std::move(statements)}};
  if (!entry.rgb.empty()) object["rgb"] = entry.rgb;
  if (!entry.color.empty()) object["color"] = entry.color;
  const std::optional<double> most = most_ioi_score(problem);
  if (contest_.rules == Rules::Ioi && most) object["max_score"] = *most;
  return object;
}

boost::json::array ApiView::problems() const {
  boost::json::array objects;
  for (const ContestProblem& entry : view_.problems(contest_)) {
    objects.push_back(problem(entry, objects.size() + 1));
  }
  return objects;
}

boost::json::array ApiView::groups() const {
  boost::json::array objects;
  for (const auto& [id, group] : contest_.groups) {
    objects.push_back(boost::json::object{{"id", id}, {"name", group.name}});
  }
  return objects;
}

boost::json::array ApiView::organizations() const {
  boost::json::array objects;
  for (const auto& [id, each] : contest_.organizations) {
    boost::json::object object{{"id", id}, {"name", each.name}};
    if (!each.formal_name.empty()) object["formal_name"] = each.formal_name;
    if (!each.country.empty()) object["country"] = each.country;
    objects.push_back(std::move(object));
  }
  return objects;
}

boost::json::object ApiView::team(Id id) const {
  const Team& team = view_.team(id);
  const auto found = contest_.participants.find(id);
  const Participant place = found == contest_.participants.end() ? Participant() : found->second;
  boost::json::object object{{"id", team.public_id},
                             {"label", team.public_id},
                             {"name", team.name},
                             {"hidden", !place.is_ranked()}};
  if (!contest_.groups.empty()) {
    object["group_ids"] = text_array({place.groups.begin(), place.groups.end()});
  }
  if (!contest_.organizations.empty()) object["organization_id"] = text_or_null(place.organization);
  return object;
}

boost::json::array ApiView::teams() const {
  std::set<Id> others;
  // Whoever has a submission that counts is a participant.
  const bool manages = view_.manages(contest_);
  const Id own = view_.own_team(contest_);
  if (!manages || !submissions({.team_id = own}).empty()) others.insert(own);
  for (const auto& [id, participant] : contest_.participants) {
    if (participant.hidden && manages) others.insert(id);
  }
  for (const Clarification& clarification : view_.clarifications(contest_)) {
    others.insert({clarification.from, clarification.to});
  }
  others.erase(0);

  boost::json::array objects;
  for (const Team* ranked : view_.teams(contest_)) {
    objects.push_back(team(ranked->id));
    others.erase(ranked->id);
  }
  for (const Id id : others) objects.push_back(team(id));
  return objects;
}

boost::json::object ApiView::account() const {
  if (view_.viewer() == nullptr)
    throw Refusal(Because::Unknown, "not_signed_in", "You are not signed in.");
  const Account& account = *view_.viewer();
  boost::json::object object{{"id", std::to_string(account.id)},
                             {"username", account.username},
                             {"name", account.name},
                             {"type", view_.manages(contest_) ? "admin" : "team"}};
  if (!view_.manages(contest_)) object["team_id"] = view_.team(view_.own_team(contest_)).public_id;
  return object;
}

}  // namespace gavel
