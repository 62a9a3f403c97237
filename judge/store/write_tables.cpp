#include "judge/store/tables.hpp"

namespace gavel {
namespace {

std::optional<Id> id_or_null(Id id) { return id == 0 ? std::nullopt : std::optional(id); }

void write_row(Database& database, const Account& account) {
  database.run(
      "INSERT INTO accounts VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT (id) DO UPDATE "
      "SET username = ?2, name = ?3, role = ?4, team_id = ?5, password_hash = ?6",
      account.id, account.username, account.name, account.role, account.team_id,
      account.password_hash);
}

void write_row(Database& database, const LibraryProblem& problem) {
  database.run(
      "INSERT INTO problems VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE "
      "SET readiness = ?2, message = ?3, folder_stamp = ?4, version = ?5, sheet = ?6",
      problem.id, problem.readiness, problem.message, problem.folder_stamp, problem.version,
      write_sheet(problem));
}

void write_row(Database& database, const ContestSettings& contest) {
  database.run(
      "INSERT INTO contests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) "
      "ON CONFLICT (id) DO UPDATE SET name = ?2, rules = ?3, practice = ?4, start = ?5, "
      "duration_ms = ?6, freeze_ms = ?7, penalty_minutes = ?8, thawed = ?9, finalized = ?10",
      contest.id, contest.name, contest.rules, contest.practice, contest.start, contest.duration,
      contest.freeze, contest.penalty_minutes, contest.thawed, contest.finalized);
  database.run("DELETE FROM contest_problems WHERE contest_id = ?", contest.id);
  int ordinal = 0;
  for (const ContestProblem& problem : contest.problems) {
    database.run("INSERT INTO contest_problems VALUES (?, ?, ?, ?, ?, ?)", contest.id, ordinal++,
                 problem.label, problem.problem_id, problem.rgb, problem.color);
  }
}

void write_row(Database& database, const Participation& participation) {
  database.run("INSERT OR REPLACE INTO participations VALUES (?, ?, ?, ?, ?)",
               participation.contest_id, participation.account_id, participation.joined,
               participation.virtual_start, participation.virtual_end);
}

void write_row(Database& database, const SubmissionRecord& submission) {
  database.run("INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", submission.id,
               submission.contest_id, submission.problem_id, submission.account_id, submission.time,
               submission.mode, submission.program.language, submission.program.entry_point);
  for (const NamedBlob& file : submission.program.files) {
    database.run("INSERT INTO submission_files VALUES (?, ?, ?)", submission.id, file.name,
                 file.content.hash());
  }
}

void write_row(Database& database, const Rejudge& rejudge) {
  database.run(
      "INSERT INTO rejudges VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
      "ON CONFLICT (id) DO UPDATE SET state = ?4",
      rejudge.id, rejudge.contest_id, rejudge.time, rejudge.state, rejudge.problem_id,
      rejudge.verdict, id_or_null(rejudge.submission_id));
}

void write_row(Database& database, const Judging& judging) {
  database.run(
      "INSERT INTO judgings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, "
      "?15) ON CONFLICT (id) DO UPDATE SET current = ?4, dropped = ?5, tries = ?7, worker = ?8, "
      "started = ?9, ended = ?10, verdict = ?11, score = ?12, max_score = ?13, cpu_us = ?14, "
      "memory = ?15",
      judging.id, judging.submission_id, id_or_null(judging.rejudge_id), judging.current,
      judging.dropped, judging.problem_version, judging.tries, judging.worker, judging.started,
      judging.ended, judging.verdict, judging.score, judging.max_score, judging.cpu,
      judging.memory);
  int ordinal = 0;
  for (const GroupResult& group : judging.groups) {
    database.run("INSERT OR REPLACE INTO group_results VALUES (?, ?, ?, ?, ?, ?)", judging.id,
                 ordinal++, group.name, group.verdict, group.score, group.max_score);
  }
}

void write_result(Database& database, Id judging_id, const Result& result) {
  database.run("INSERT INTO results VALUES (?, ?, ?, ?)", judging_id, result.compile_log,
               result.message, result.test_count);
  int ordinal = 0;
  for (const TestResult& test : result.tests) {
    database.run("INSERT INTO test_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 judging_id, ordinal++, test.name, test.verdict, test.cpu, test.wall, test.memory,
                 test.score, test.borderline, test.message, test.team_message, test.error_output,
                 test.answer_excerpt, test.output_excerpt, test.excerpt_line);
  }
}

void write_row(Database& database, const Clarification& clarification) {
  database.run("INSERT INTO clarifications VALUES (?, ?, ?, ?, ?, ?, ?, ?)", clarification.id,
               clarification.contest_id, id_or_null(clarification.from),
               id_or_null(clarification.to), id_or_null(clarification.reply_to),
               clarification.problem_id, clarification.text, clarification.time);
}

}  // namespace

void write_tables(Database& database, const Changes& changes) {
  for (const auto& each : changes.accounts) write_row(database, each);
  for (const auto& each : changes.problems) write_row(database, each);
  for (const auto& each : changes.contests) write_row(database, each);
  for (const auto& each : changes.participations) write_row(database, each);
  for (const auto& each : changes.submissions) write_row(database, each);
  for (const auto& each : changes.rejudges) write_row(database, each);
  for (const auto& each : changes.judgings) write_row(database, each);
  for (const auto& [id, result] : changes.results) write_result(database, id, result);
  for (const auto& each : changes.clarifications) write_row(database, each);
}

}  // namespace gavel
