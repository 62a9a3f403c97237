#include "judge/store/tables.hpp"

namespace gavel {
namespace {

std::vector<Account> read_accounts(Database& database) {
  std::vector<Account> all;
  for (const SqlRow& row : database.run("SELECT * FROM accounts ORDER BY id")) {
    Account& each = all.emplace_back();
    read_row(row, each.id, each.username, each.name, each.role, each.team_id, each.password_hash);
  }
  return all;
}

std::vector<LibraryProblem> read_problems(Database& database, const BlobFolder& blobs) {
  std::vector<LibraryProblem> all;
  for (const SqlRow& row : database.run("SELECT * FROM problems")) {
    LibraryProblem& each = all.emplace_back();
    std::string sheet;
    read_row(row, each.id, each.readiness, each.message, each.folder_stamp, each.version, sheet);
    read_sheet(sheet, blobs, each);
  }
  return all;
}

std::vector<ContestSettings> read_contests(Database& database) {
  std::vector<ContestSettings> all;
  for (const SqlRow& row : database.run("SELECT * FROM contests")) {
    ContestSettings& each = all.emplace_back();
    read_row(row, each.id, each.name, each.rules, each.practice, each.start, each.duration,
             each.freeze, each.penalty_minutes, each.thawed, each.finalized);
    for (const SqlRow& inner :
         database.run("SELECT label, problem_id, rgb, color FROM "
                      "contest_problems WHERE contest_id = ? ORDER BY ordinal",
                      each.id)) {
      ContestProblem& problem = each.problems.emplace_back();
      read_row(inner, problem.label, problem.problem_id, problem.rgb, problem.color);
    }
  }
  return all;
}

std::vector<Participation> read_participations(Database& database) {
  std::vector<Participation> all;
  for (const SqlRow& row : database.run("SELECT * FROM participations")) {
    Participation& each = all.emplace_back();
    read_row(row, each.contest_id, each.account_id, each.joined, each.virtual_start,
             each.virtual_end);
  }
  return all;
}

std::vector<SubmissionRecord> read_submissions(Database& database, const BlobFolder& blobs) {
  std::vector<SubmissionRecord> all;
  for (const SqlRow& row : database.run("SELECT * FROM submissions ORDER BY id")) {
    SubmissionRecord& each = all.emplace_back();
    read_row(row, each.id, each.contest_id, each.problem_id, each.account_id, each.time, each.mode,
             each.program.language, each.program.entry_point);
    for (const SqlRow& inner : database.run(
             "SELECT name, hash FROM submission_files WHERE submission_id = ? ORDER BY name",
             each.id)) {
      std::string name;
      std::string hash;
      read_row(inner, name, hash);
      each.program.files.push_back({name, blobs.at(hash)});
    }
    if (!each.program.files.empty()) each.program.name = each.program.files.front().name;
  }
  return all;
}

std::vector<Rejudge> read_rejudges(Database& database) {
  std::vector<Rejudge> all;
  for (const SqlRow& row : database.run("SELECT * FROM rejudges ORDER BY id")) {
    Rejudge& each = all.emplace_back();
    read_row(row, each.id, each.contest_id, each.time, each.state, each.problem_id, each.verdict,
             each.submission_id);
  }
  return all;
}

std::vector<Judging> read_judgings(Database& database) {
  std::vector<Judging> all;
  for (const SqlRow& row : database.run("SELECT * FROM judgings ORDER BY id")) {
    Judging& each = all.emplace_back();
    read_row(row, each.id, each.submission_id, each.rejudge_id, each.current, each.dropped,
             each.problem_version, each.tries, each.worker, each.started, each.ended, each.verdict,
             each.score, each.max_score, each.cpu, each.memory);
    for (const SqlRow& inner : database.run("SELECT name, verdict, score, max_score FROM "
                                            "group_results WHERE judging_id = ? ORDER BY ordinal",
                                            each.id)) {
      GroupResult& group = each.groups.emplace_back();
      read_row(inner, group.name, group.verdict, group.score, group.max_score);
    }
  }
  return all;
}

std::vector<Clarification> read_clarifications(Database& database) {
  std::vector<Clarification> all;
  for (const SqlRow& row : database.run("SELECT * FROM clarifications ORDER BY id")) {
    Clarification& each = all.emplace_back();
    read_row(row, each.id, each.contest_id, each.from, each.to, each.reply_to, each.problem_id,
             each.text, each.time);
  }
  return all;
}

}  // namespace

Changes read_tables(Database& database, const BlobFolder& blobs) {
  return {.accounts = read_accounts(database),
          .problems = read_problems(database, blobs),
          .contests = read_contests(database),
          .participations = read_participations(database),
          .submissions = read_submissions(database, blobs),
          .rejudges = read_rejudges(database),
          .judgings = read_judgings(database),
          .clarifications = read_clarifications(database)};
}

Result read_result(Database& database, Id judging_id) {
  Result result;
  for (const SqlRow& row : database.run("SELECT * FROM results WHERE judging_id = ?", judging_id)) {
    read_row(row, judging_id, result.compile_log, result.message, result.test_count);
  }
  for (const SqlRow& row : database.run(
           "SELECT * FROM test_results WHERE judging_id = ? ORDER BY ordinal", judging_id)) {
    TestResult& test = result.tests.emplace_back();
    int ordinal = 0;
    read_row(row, judging_id, ordinal, test.name, test.verdict, test.cpu, test.wall, test.memory,
             test.score, test.borderline, test.message, test.team_message, test.error_output,
             test.answer_excerpt, test.output_excerpt, test.excerpt_line);
  }
  return result;
}

}  // namespace gavel
