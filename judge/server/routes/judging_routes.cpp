#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/contest/rejudge.hpp"
#include "judge/contest/words.hpp"
#include "judge/server/routes/routes.hpp"

namespace gavel {
namespace {

constexpr std::size_t kListedJudgeErrors = 20;

const Rejudge& addressed_rejudge(const Viewpoint& view, const HttpRequest& request) {
  const auto& rejudges = view.everything().rejudges;
  const auto found = rejudges.find(request.id_param("rejudge"));
  if (found == rejudges.end()) throw Refusal(Because::Unknown, "There is no such rejudge.");
  return found->second;
}

boost::json::object rejudge_json(const Viewpoint& view, const Rejudge& rejudge) {
  const std::size_t done = finished_judgings(view.everything(), rejudge);
  const char* undecided = done == rejudge.judgings.size() ? "ready" : "judging";
  return {{"id", id_json(rejudge.id)},
          {"contest", rejudge.contest_id},
          {"time", time_json(rejudge.time)},
          {"state", rejudge.state == RejudgeState::Undecided ? undecided : word_for(rejudge.state)},
          {"done", done},
          {"total", rejudge.judgings.size()},
          {"problem", label_json(view.contest(rejudge.contest_id), rejudge.problem_id)},
          {"verdict", verdict_json(rejudge.verdict)},
          {"submission", id_json(rejudge.submission_id)}};
}

HttpResponse get_rejudge_list(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Contest& contest = view.contest(request.param("contest"));
  boost::json::array list;
  for (const auto& [id, rejudge] : view.everything().rejudges) {
    if (rejudge.contest_id == contest.id) list.insert(list.begin(), rejudge_json(view, rejudge));
  }
  return json_response(list);
}

HttpResponse post_new_rejudge(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  Id id = 0;
  services.site.change([&](const Records& records, Moment now) {
    const Viewpoint view(records, request.caller, now);
    const Contest& contest = view.contest(request.param("contest"));
    const Rejudge wanted{
        .contest_id = contest.id,
        .problem_id = problem_from_label(view, contest, body.optional_text("problem")),
        .verdict = verdict_from_text(body.optional_text("verdict")),
        .submission_id = id_from_text(body.optional_text("submission"))};
    Changes changes = begin_rejudge(view.everything(), wanted, now);
    id = changes.rejudges.front().id;
    return changes;
  });
  const SiteView view = services.site.view(request.caller);
  return json_response(rejudge_json(view, view.everything().rejudges.at(id)));
}

boost::json::object place_json(const StandingsRow& row) {
  return {
      {"rank", row.rank}, {"solved", row.solved}, {"penalty", row.penalty}, {"score", row.score}};
}

HttpResponse get_rejudge_preview(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Rejudge& rejudge = addressed_rejudge(view, request);
  const RejudgePreview preview = preview_rejudge(view.everything(), rejudge);
  boost::json::array changes;
  for (const Judging* judging : preview.changes) {
    const SubmissionRecord& submission = view.everything().submissions.at(judging->submission_id);
    if (!view.sees(submission)) continue;
    changes.push_back({{"submission", submission_json(view, submission)},
                       {"verdict", verdict_json(judging->verdict)},
                       {"score", number_or_null(judging->score)}});
  }
  boost::json::array moves;
  for (const auto& [before, after] : preview.moves) {
    moves.push_back({{"id", id_json(after.team_id)},
                     {"name", view.team(after.team_id).name},
                     {"before", place_json(before)},
                     {"after", place_json(after)}});
  }
  boost::json::object detail = rejudge_json(view, rejudge);
  detail["changes"] = changes;
  detail["moves"] = moves;
  return json_response(detail);
}

template <Changes (*decide)(const Records&, const Rejudge&)>
HttpResponse post_rejudge_decision(Services& services, const HttpRequest& request) {
  std::vector<Id> unwanted;
  services.site.change([&](const Records& records, Moment now) {
    Changes changes = decide(records, addressed_rejudge({records, request.caller, now}, request));
    for (const Judging& judging : changes.judgings) {
      if (!judging.verdict) unwanted.push_back(judging.id);
    }
    return changes;
  });
  for (const Id id : unwanted) services.site.scheduler().cancel(id);
  return empty_response();
}

boost::json::object job_status_json(const JobStatus& job) {
  const char* kind = job.kind == JobKind::Trial    ? "run"
                     : job.kind == JobKind::Search ? "counterexample"
                     : job.rejudge                 ? "rejudge"
                                                   : "submission";
  return {{"kind", kind},
          {"submission", id_json(job.submission_id)},
          {"language", job.language},
          {"age_ms", to_milliseconds(job.age)},
          {"worker", text_or_null(job.worker)},
          {"tries", job.tries}};
}

boost::json::object worker_status_json(const WorkerStatus& worker) {
  std::vector<std::string> protections = split(worker.profile.protections, ',');
  for (std::string& each : protections) each = std::string(trimmed(each));
  return {{"name", valid_utf8(worker.profile.name)},
          {"local", worker.local},
          {"leaving", worker.leaving},
          {"silent_ms", to_milliseconds(worker.silent_for)},
          {"running", worker.running},
          {"slots", worker.profile.slots},
          {"finished", worker.finished},
          {"languages", texts_json(worker.profile.languages)},
          {"protections", texts_json(protections)},
          {"calibration_ms", to_milliseconds(worker.profile.calibration)},
          {"slow", worker.slow}};
}

/// From the records, so that they outlast a restart and end with a rejudge.
void add_judge_errors(const Viewpoint& view, std::vector<std::string>& warnings) {
  std::vector<std::string> ids;
  for (const auto& [id, submission] : view.everything().submissions) {
    if (view.everything().judging_of(submission).verdict == Verdict::JE) {
      ids.push_back(std::to_string(id));
    }
  }
  if (ids.empty()) return;
  const std::size_t count = ids.size();
  if (count > kListedJudgeErrors) ids.erase(ids.begin(), ids.end() - kListedJudgeErrors);
  warnings.push_back(fmt::format(
      "{} ended in a judge error, and will count as pending until rejudged: {}{}.",
      counted(count, "submission"), count > ids.size() ? "..., " : "", joined(ids, ", ")));
}

HttpResponse get_judging_status(Services& services, const HttpRequest& request) {
  SchedulerStatus status = services.site.scheduler().status();
  if (const std::string why = services.site.store().why_unwritable(); !why.empty()) {
    status.warnings.insert(status.warnings.begin(), fmt::format("Judging waits: {}.", why));
  }
  add_judge_errors(services.site.view(request.caller), status.warnings);
  boost::json::array jobs;
  for (const JobStatus& job : status.jobs) jobs.push_back(job_status_json(job));
  boost::json::array workers;
  for (const WorkerStatus& worker : status.workers) workers.push_back(worker_status_json(worker));
  return json_response({{"queue", status.uses_nats ? "nats" : "embedded"},
                        {"waiting",
                         {{"submission", status.waiting_live},
                          {"run", status.waiting_trials},
                          {"rejudge", status.waiting_rejudges},
                          {"counterexample", status.waiting_searches}}},
                        {"running", status.running},
                        {"jobs", jobs},
                        {"workers", workers},
                        {"warnings", texts_json(status.warnings)}});
}

}  // namespace

void add_judging_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  routes.add("GET /judging", Organiser, get_judging_status);
  routes.add("GET /contests/:contest/rejudges", Organiser, get_rejudge_list);
  routes.add("POST /contests/:contest/rejudges", Organiser, post_new_rejudge);
  routes.add("GET /rejudges/:rejudge", Organiser, get_rejudge_preview);
  routes.add("POST /rejudges/:rejudge/apply", Organiser, post_rejudge_decision<apply_rejudge>);
  routes.add("POST /rejudges/:rejudge/drop", Organiser, post_rejudge_decision<drop_rejudge>);
}

}  // namespace gavel
