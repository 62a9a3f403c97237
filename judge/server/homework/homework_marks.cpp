#include "judge/server/homework/homework_marks.hpp"

#include <algorithm>
#include <set>

#include "judge/base/hash.hpp"
#include "judge/contest/schedule.hpp"

namespace gavel {
namespace {

std::map<std::string, HomeworkStudent> students_of(const Records& records,
                                                   const Contest& homework) {
  std::set<Id> ids = records.admitted_students(homework);
  for (const auto& [team_id, participant] : homework.participants) {
    if (!homework.admitted_groups.empty() || participant.hidden) continue;
    for (const Id id : records.members_of(homework, team_id)) ids.insert(id);
  }
  std::map<std::string, HomeworkStudent> students;
  for (const Id id : ids) {
    const Account& account = records.accounts.at(id);
    students[account.username] = {account.name, records.team_in(homework, id)};
  }
  return students;
}

/// All but the cells.
HomeworkMarks read_outline(const Viewpoint& view, const Contest& homework) {
  if (!homework.homework) {
    throw Refusal(Because::Conflict, "report_needs_homework", "Only homework has a report.");
  }
  if (homework.archived) {
    throw Refusal(Because::Conflict, "contest_archived",
                  "The homework is archived. Restore it first.");
  }
  if (!has_begun(homework, view.now())) {
    throw Refusal(Because::Conflict, "contest_not_started", "The homework has not opened yet.");
  }
  if (homework.problems.empty()) {
    throw Refusal(Because::Conflict, "contest_has_no_problems", "The homework has no problems.");
  }
  const Records& records = view.staff_records();
  HomeworkMarks marks{.contest_id = homework.id,
                      .name = homework.name,
                      .stamp = homework_stamp(records, homework),
                      .is_open = is_under_way(homework, view.now()),
                      .students = students_of(records, homework)};
  if (marks.students.empty()) {
    throw Refusal(Because::Conflict, "homework_has_no_students",
                  "The homework has no students yet.");
  }
  for (const ContestProblem& each : homework.problems) {
    const LibraryProblem& problem = records.problems.at(each.problem_id);
    marks.problems.push_back({problem.id, problem.title, problem.version, problem.attachments,
                              late_penalty_of(homework, problem)});
  }
  return marks;
}

MarkedCell read_cell(const Records& records, const Contest& homework, Id team_id,
                     const std::string& problem_id, const StandingsCell& standing) {
  MarkedCell cell{standing};
  if (standing.counted_id != 0) {
    cell.counted = records.history->submission(standing.counted_id, SubmissionDetail::Files);
    cell.late_share = late_share(homework, records.problems.at(problem_id), standing.lateness);
  }
  if (standing.pending > 0) {
    const std::vector<SubmissionRecord> all = records.history->submissions(
        {.contest_id = homework.id, .team_id = team_id, .problem_id = problem_id});
    cell.needs_rejudge = standing.pending == std::ranges::count_if(all, [&](const auto& each) {
                           return each.judging.verdict == Verdict::JE && counts_in(homework, each);
                         });
  }
  return cell;
}

}  // namespace

HomeworkMarks read_homework_marks(Site& site, Id teacher, const std::string& contest_id) {
  HomeworkMarks marks;
  {
    const SiteView view = site.view(teacher);
    marks = read_outline(view, view.managed(contest_id));
  }
  const std::shared_ptr<const Standings> standings = site.standings().complete(contest_id);
  if (!std::ranges::equal(standings->columns, marks.problems, {}, &StandingsColumn::problem_id,
                          &HomeworkProblem::id)) {
    throw Refusal(Because::Conflict, "changed_meanwhile",
                  "The homework has just been changed. Try again.");
  }
  for (const StandingsRow& row : standings->rows) {
    const SiteView view = site.view(teacher);
    for (const auto& [column, standing] : *row.cells) {
      marks.cells[row.team_id][column] =
          read_cell(site.records(view), view.managed(contest_id), row.team_id,
                    marks.problems[column].id, standing);
    }
  }
  return marks;
}

std::string homework_stamp(const Records& records, const Contest& homework) {
  Hash stamp;
  stamp.field(homework.revision);
  for (const ContestProblem& each : homework.problems) {
    const LibraryProblem& problem = records.problems.at(each.problem_id);
    stamp.field(problem.version).field(problem.title);
  }
  for (const auto& [username, student] : students_of(records, homework)) {
    stamp.field(username).field(student.name).field(student.team_id);
  }
  return stamp.finish();
}

}  // namespace gavel
