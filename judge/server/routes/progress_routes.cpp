// How students are getting on: a group's gradebook, its training by tag, and one student's history.

#include <algorithm>

#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/group_changes.hpp"
#include "judge/contest/schedule.hpp"
#include "judge/contest/training.hpp"
#include "judge/model/gradebook.hpp"
#include "judge/server/routes/paging.hpp"
#include "judge/server/routes/routes.hpp"

namespace gavel {
namespace {

struct HomeworkMark {
  double score = 0;
  bool late = false;
  bool pending = false;  ///< A submission has no verdict, or a judge error, so the score may rise.
};

struct GradebookColumn {
  std::string id;
  std::string name;
  Moment due;
  std::optional<double> max_score;
  bool managed = false;
  /// One for each student; absent for one who has handed in nothing that counts.
  std::vector<std::optional<HomeworkMark>> marks;
};

/// A group's students, by name, and their marks for its homework, by when it is due.
struct GroupGradebook {
  std::vector<Account> students;
  std::vector<GradebookColumn> columns;

  double total_of(std::size_t student) const {
    double total = 0;
    for (const auto& column : columns)
      total += column.marks[student].value_or(HomeworkMark()).score;
    return to_hundredths(total);
  }
};

/// Those of the group's students that the request's page and search ask for.
std::vector<Account> paged_students(const Viewpoint& view, const HttpRequest& request,
                                    Paging& paging) {
  const AccountGroup& group = view.taught_group(request.id_param("group"));
  std::vector<Account> students;
  for (const Account* each : members_by_name(view.staff_records(), group, GroupRole::Student)) {
    if (paging.takes({each->name, each->username})) students.push_back(*each);
  }
  return students;
}

std::optional<double> max_score_of(const Records& records, const Contest& homework) {
  double total = 0;
  for (const ContestProblem& each : homework.problems) {
    const std::optional<double> most = most_ioi_score(records.problems.at(each.problem_id));
    if (!most) return std::nullopt;
    total += *most;
  }
  return total;
}

std::optional<HomeworkMark> mark_in(const StandingsRow& row) {
  if (row.cells->empty()) return std::nullopt;
  HomeworkMark mark{row.score};
  for (const auto& [column, cell] : *row.cells) {
    mark.late |= cell.lateness > Millis();
    mark.pending |= cell.pending > 0;
  }
  return mark;
}

GroupGradebook gradebook_for(Site& site, const HttpRequest& request, Paging& paging) {
  GroupGradebook book;
  std::map<std::string, std::vector<Id>> teams;  // By homework: each student's.
  {
    const SiteView view = site.view(request.caller);
    book.students = paged_students(view, request, paging);
    const Records& records = view.staff_records();
    for (const Contest* each : view.contests()) {
      if (!each->homework || each->archived || !has_begun(*each, view.now()) ||
          !each->admitted_groups.contains(request.id_param("group"))) {
        continue;
      }
      book.columns.push_back({each->id, each->name, due_time(*each), max_score_of(records, *each),
                              view.manages(*each)});
      for (const Account& one : book.students)
        teams[each->id].push_back(records.team_in(*each, one.id));
    }
  }
  std::ranges::stable_sort(book.columns, {}, &GradebookColumn::due);
  for (GradebookColumn& column : book.columns) {
    std::map<Id, std::optional<HomeworkMark>> marks;
    const auto standings = site.standings().complete(column.id);
    for (const StandingsRow& row : standings->rows) marks[row.team_id] = mark_in(row);
    for (const Id team : teams[column.id]) column.marks.push_back(marks[team]);
  }
  return book;
}

boost::json::object student_json(const Account& account) {
  return {{"id", id_json(account.id)}, {"username", account.username}, {"name", account.name}};
}

HttpResponse get_gradebook(Services& services, const HttpRequest& request) {
  Paging paging(request);
  const GroupGradebook book = gradebook_for(services.site, request, paging);
  boost::json::array homework;
  for (const GradebookColumn& column : book.columns) {
    homework.push_back({{"id", column.id},
                        {"name", column.name},
                        {"due", time_json(column.due)},
                        {"max_score", number_or_null(column.max_score)},
                        {"manages", column.managed}});
  }
  boost::json::array rows;
  for (const Account& student : book.students) {
    boost::json::array marks;
    for (const GradebookColumn& column : book.columns) {
      boost::json::value& shown = marks.emplace_back(nullptr);
      if (const auto& mark = column.marks[rows.size()]) {
        shown = {{"score", mark->score}, {"late", mark->late}, {"pending", mark->pending}};
      }
    }
    boost::json::object row = student_json(student);
    row["marks"] = std::move(marks);
    row["total"] = book.total_of(rows.size());
    rows.push_back(std::move(row));
  }
  return json_response(paging.with_total({{"homework", homework}, {"students", rows}}));
}

HttpResponse get_gradebook_table(Services& services, const HttpRequest& request) {
  Paging paging(request);
  const GroupGradebook book = gradebook_for(services.site, request, paging);
  std::vector<std::vector<CsvCell>> table = {{"username", "name"}};
  for (const GradebookColumn& column : book.columns) table.front().emplace_back(column.name);
  table.front().insert(table.front().end(), {"total", "note"});
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    std::vector<CsvCell> row = {book.students[i].username, book.students[i].name};
    std::vector<std::string> notes;
    for (const GradebookColumn& column : book.columns) {
      const auto& mark = column.marks[i];
      row.push_back(mark ? CsvCell(mark->score) : CsvCell(""));
      if (mark && mark->late) notes.push_back(column.name + ": late");
      if (mark && mark->pending) notes.push_back(column.name + ": not all is judged");
    }
    row.insert(row.end(), {book.total_of(i), joined(notes, "; ")});
    table.push_back(std::move(row));
  }
  const bool semicolons = request.query_value("decimal_comma") == "1";
  HttpResponse response =
      text_response("text/csv; charset=utf-8",
                    format_csv(table, semicolons ? CsvStyle::Semicolon : CsvStyle::Comma));
  offer_download(response, "gradebook.csv");
  return response;
}

boost::json::object training_json(const Account& account, const TrainingRecord& record) {
  boost::json::array tags;
  for (const auto& [tag, counts] : record.by_tag) {
    tags.push_back({{"tag", tag}, {"solved", counts.solved}, {"tried", counts.tried}});
  }
  boost::json::object json = student_json(account);
  json["solved"] = record.all.solved;
  json["tried"] = record.all.tried;
  json["tags"] = std::move(tags);
  return json;
}

HttpResponse get_group_training(Services& services, const HttpRequest& request) {
  Site& site = services.site;
  Paging paging(request);
  const std::vector<Account> students = paged_students(site.view(request.caller), request, paging);
  const std::set<std::string> locked = site.view(request.caller).locked_problems();
  boost::json::array rows;
  for (const Account& student : students) {
    // A view for each student lets changes to the site through in between.
    const SiteView view = site.view(request.caller);
    const Records& records = site.records(view);
    const std::vector<SubmissionRecord> seen = seen_submissions_of(records, view, student.id);
    rows.push_back(training_json(student, training_record(records, seen, locked)));
  }
  return json_response(paging.with_total({{"students", std::move(rows)}}));
}

HttpResponse get_student(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Records& records = services.site.records(view);
  const Account& account = view.followed_account(request.id_param("account"));
  const Id before = id_from_text(request.query_value("before").value_or(""));
  boost::json::array submissions;
  Id older = 0;
  // Those that the viewer does not see must not shorten the page, which would tell of them.
  const std::vector<SubmissionRecord> seen = seen_submissions_of(records, view, account.id);
  for (const SubmissionRecord& found : seen) {
    if (before != 0 && found.id >= before) continue;
    if (submissions.size() == kPageSize) {
      older = found.id + 1;
      break;
    }
    const SubmissionRecord each = records.history->submission(found.id, SubmissionDetail::Judging);
    boost::json::object shown = submission_json(view, each);
    shown["contest_name"] = view.contest(each.contest_id).name;
    shown["title"] = valid_utf8(records.problems.at(each.problem_id).title);
    shown["readable"] = view.may_read(each);
    submissions.push_back(std::move(shown));
  }
  boost::json::object detail =
      training_json(account, training_record(records, seen, view.locked_problems()));
  detail["submissions"] = std::move(submissions);
  detail["older"] = id_json(older);
  return json_response(detail);
}

}  // namespace

void add_progress_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  const Route slow{.slow = true};
  routes.add("GET /groups/:group/gradebook", Staff, get_gradebook, slow);
  routes.add("GET /groups/:group/gradebook.csv", Staff, get_gradebook_table, slow);
  routes.add("GET /groups/:group/training", Staff, get_group_training, slow);
  routes.add("GET /students/:account", SignedIn, get_student);
}

}  // namespace gavel
