#include "judge/server/api/reading.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/report/result_json.hpp"
#include "judge/server/api/objects.hpp"
#include "judge/server/http/json.hpp"

namespace gavel {
namespace {

/// A view holds up changes to the site, so a long answer takes a new one after this many.
constexpr std::size_t kSubmissionsPerView = 64;

/// Gathers the objects of a collection that a request asks for: one by its id, or those that pass
/// the filters in its query.
class Selection {
 public:
  explicit Selection(const HttpRequest& request) : single_(request.params.contains("id")) {
    if (single_) wanted_["id"] = request.param("id");
    for (const auto& [name, value] : request.query) {
      if (name.ends_with("_id")) wanted_[name] = value;
    }
  }

  /// False if the property rules out that value; spares making objects in vain.
  bool admits(const std::string& property, Id value) const {
    const auto found = wanted_.find(property);
    return found == wanted_.end() || found->second == std::to_string(value);
  }
  bool admits_runs_of(Id judging_id) const {
    return admits("judgement_id", judging_id) &&
           (!single_ || wanted_.at("id").starts_with(fmt::format("{}-", judging_id)));
  }

  void offer(const boost::json::value& object) {
    for (const auto& [name, value] : wanted_) {
      const boost::json::value* held = object.as_object().if_contains(name);
      const bool is_text = held != nullptr && held->is_string();
      if ((is_text ? std::string_view(held->get_string()) : "") != value) return;
    }
    if (!text_.empty()) text_ += ',';
    text_ += json_text(object);
  }
  void offer_each(const boost::json::array& objects) {
    for (const boost::json::value& object : objects) offer(object);
  }

  HttpResponse response() const {
    if (single_ && text_.empty()) throw Refusal(Because::Unknown, "There is nothing with that id.");
    return text_response("application/json", single_ ? text_ : "[" + text_ + "]\n");
  }

 private:
  bool single_;
  std::map<std::string, std::string> wanted_;
  std::string text_;
};

ApiView api_view(const Site& site, const HttpRequest& request) {
  return {site, request.caller, request.param("contest")};
}

void for_each_submission(
    const Site& site, const HttpRequest& request,
    const std::function<void(const ApiView&, const SubmissionRecord&)>& visit) {
  // A record keeps its address for as long as the site lives.
  const std::vector<const SubmissionRecord*> submissions = api_view(site, request).submissions();
  for (std::span rest(submissions); !rest.empty();) {
    const ApiView api = api_view(site, request);
    const auto batch = rest.first(std::min(rest.size(), kSubmissionsPerView));
    for (const SubmissionRecord* submission : batch) visit(api, *submission);
    rest = rest.subspan(batch.size());
  }
}

void select_submissions(Site& site, const HttpRequest& request, Selection& selection) {
  for_each_submission(site, request, [&](const ApiView& api, const SubmissionRecord& submission) {
    if (selection.admits("id", submission.id)) selection.offer(api.submission(submission));
  });
}

void select_judgements(Site& site, const HttpRequest& request, Selection& selection) {
  for_each_submission(site, request, [&](const ApiView& api, const SubmissionRecord& submission) {
    if (!selection.admits("submission_id", submission.id)) return;
    for (const Judging* judging : api.judgings(submission)) {
      if (selection.admits("id", judging->id)) selection.offer(api.judgement(submission, *judging));
    }
  });
}

void select_runs(Site& site, const HttpRequest& request, Selection& selection) {
  api_view(site, request).view().require_account();
  for_each_submission(site, request, [&](const ApiView& api, const SubmissionRecord& submission) {
    for (const Judging* judging : api.judgings(submission)) {
      if (selection.admits_runs_of(judging->id))
        selection.offer_each(api.runs(submission, *judging));
    }
  });
}

void select_clarifications(Site& site, const HttpRequest& request, Selection& selection) {
  const ApiView api = api_view(site, request);
  for (const Clarification& clarification : api.view().clarifications(api.contest())) {
    selection.offer(api.clarification(clarification));
  }
}

void select_languages(Site& site, const HttpRequest& request, Selection& selection) {
  api_view(site, request);
  selection.offer_each(api_languages(site));
}

void select_judgement_types(Site& site, const HttpRequest& request, Selection& selection) {
  selection.offer_each(api_judgement_types(api_view(site, request).contest().rules));
}

void select_problems(Site& site, const HttpRequest& request, Selection& selection) {
  selection.offer_each(api_view(site, request).problems());
}

void select_groups(Site& site, const HttpRequest& request, Selection& selection) {
  const boost::json::array groups = api_view(site, request).groups();
  if (groups.empty()) throw Refusal(Because::Unknown, "This contest has no groups.");
  selection.offer_each(groups);
}

void select_teams(Site& site, const HttpRequest& request, Selection& selection) {
  selection.offer_each(api_view(site, request).teams());
}

void select_accounts(Site& site, const HttpRequest& request, Selection& selection) {
  const ApiView api = api_view(site, request);
  api.view().require_account();
  selection.offer(api.account());
}

HttpResponse get_api_information(Site& /*site*/, const HttpRequest& /*request*/) {
  return json_response(
      boost::json::object{{"version", "2026-01"},
                          {"version_url", "https://ccs-specs.icpc.io/2026-01/contest_api"},
                          {"provider", boost::json::object{{"name", "Gavel"}}}});
}

HttpResponse get_api_contests(Site& site, const HttpRequest& request) {
  const SiteView view = site.view(request.caller);
  boost::json::array contests;
  for (const Contest* contest : view.contests()) contests.push_back(api_contest(*contest));
  return json_response(contests);
}

HttpResponse get_api_scoreboard(Site& site, const HttpRequest& request) {
  const boost::json::value scoreboard =
      api_view(site, request).scoreboard(request.query_value("group_id").value_or(""));
  return json_response(scoreboard);
}

const SubmissionRecord& readable_submission(const ApiView& api, const HttpRequest& request) {
  const SubmissionRecord& submission = api.view().submission(request.id_param("id"));
  if (submission.contest_id == api.contest().id) return submission;
  throw Refusal(Because::Unknown, "That submission is in another contest.");
}

HttpResponse get_api_files(Site& site, const HttpRequest& request) {
  const std::vector<NamedBlob> files =
      readable_submission(api_view(site, request), request).program.files;
  HttpResponse response = blob_response("application/zip", make_zip(files));
  offer_download(response, "files.zip");
  return response;
}

HttpResponse get_api_compile_log(Site& site, const HttpRequest& request) {
  const ApiView api = api_view(site, request);
  const Judging* judging = api.view().judging(readable_submission(api, request));
  const std::string log = judging == nullptr ? "" : site.result(api.view(), *judging).compile_log;
  return text_response("text/plain; charset=utf-8", valid_utf8(log));
}

HttpResponse get_api_statement(Site& site, const HttpRequest& request) {
  const ApiView api = api_view(site, request);
  const std::string& name = request.param("name");
  for (const Document& one : api.view().problem(api.contest(), request.param("id")).statements) {
    if (!name.empty() && api_statement_name(one) == name) return file_response(name, one.content);
  }
  throw Refusal(Because::Unknown, "There is no such statement.");
}

}  // namespace

void add_api_reading(Router& router, Site& site) {
  // Long lists are made anew for each request, on the threads that also check passwords.
  const auto anonymous_lists =
      std::make_shared<RateLimit>(600, std::chrono::minutes(1), "Too many requests");
  const auto get = [&](const std::string& pattern,
                       std::function<HttpResponse(Site&, const HttpRequest&)> handler,
                       bool slow = false) {
    router.add({.method = "GET",
                .pattern = pattern,
                .handler =
                    [&site, anonymous_lists, slow,
                     handler = std::move(handler)](const HttpRequest& request) {
                      if (slow && request.caller == 0) anonymous_lists->take(request.address);
                      return handler(site, request);
                    },
                .auth = RouteAuth::Basic,
                .slow = slow});
  };
  const auto object = [&](const char* name, boost::json::object (ApiView::*make)() const) {
    get(kApiContestPattern + name, [make](Site& own, const HttpRequest& request) {
      return json_response((api_view(own, request).*make)());
    });
  };
  const auto collection = [&](const char* name,
                              void (*select)(Site&, const HttpRequest&, Selection&),
                              bool slow = false) {
    const auto handler = [select](Site& own, const HttpRequest& request) {
      Selection selection(request);
      select(own, request, selection);
      return selection.response();
    };
    get(kApiContestPattern + name, handler, slow);
    get(kApiContestPattern + name + "/:id", handler);
  };

  get("/api", get_api_information);
  get("/api/contests", get_api_contests);
  get(kApiContestPattern, [](Site& own, const HttpRequest& request) {
    return json_response(api_contest(api_view(own, request).contest()));
  });
  object("/access", &ApiView::access);
  object("/state", &ApiView::state);
  object("/account", &ApiView::account);
  collection("/judgement-types", select_judgement_types);
  collection("/languages", select_languages);
  collection("/problems", select_problems);
  collection("/groups", select_groups);
  collection("/teams", select_teams);
  collection("/accounts", select_accounts);
  collection("/clarifications", select_clarifications);
  collection("/submissions", select_submissions, true);
  collection("/judgements", select_judgements, true);
  collection("/runs", select_runs, true);
  get(kApiContestPattern + "/scoreboard", get_api_scoreboard, true);
  get(kApiContestPattern + "/problems/:id/statement/:name", get_api_statement);
  get(kApiContestPattern + "/submissions/:id/files", get_api_files);
  get(kApiContestPattern + "/submissions/:id/compile-log", get_api_compile_log);
}

}  // namespace gavel
