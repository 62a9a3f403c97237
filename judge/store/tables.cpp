#include "judge/store/tables.hpp"

namespace gavel {

// `Columns` finds these by their arguments, which it could not do in an anonymous namespace.

struct ProblemRow {
  LibraryProblem problem;
  std::string details;
};

struct SourceRow {
  std::string name;
  std::string hash;
};

static void describe(Columns& column, Team& team) {
  column("id", team.id);
  column("public_id", team.public_id);
  column("name", team.name);
}

static void describe(Columns& column, Account& account) {
  column("id", account.id);
  column("username", account.username);
  column("name", account.name);
  column("role", account.role);
  column("team_id", account.team_id);
  column("password_hash", account.password_hash);
}

static void describe(Columns& column, ProblemRow& row) {
  column("id", row.problem.id);
  column("readiness", row.problem.readiness);
  column("message", row.problem.message);
  column("folder_stamp", row.problem.folder_stamp);
  column("version", row.problem.version);
  column("sheet", row.details);
}

static void describe(Columns& column, ContestSettings& contest) {
  column("id", contest.id);
  column("name", contest.name);
  column("rules", contest.rules);
  column("practice", contest.practice);
  column("start", contest.start);
  column("duration_ms", contest.duration);
  column("freeze_ms", contest.freeze);
  column("penalty_minutes", contest.penalty_minutes);
  column("thawed", contest.thawed);
  column("finalized", contest.finalized);
  column("countdown_pause_ms", contest.countdown_pause);
}

static void describe(Columns& column, ContestProblem& problem) {
  column("label", problem.label);
  column("problem_id", problem.problem_id);
  column("rgb", problem.rgb);
  column("color", problem.color);
}

static void describe(Columns& column, TeamGroup& group) {
  column("contest_id", group.contest_id);
  column("id", group.id);
  column("name", group.name);
}

static void describe(Columns& column, Participant& participant) {
  column("contest_id", participant.contest_id);
  column("team_id", participant.team_id);
  column("joined", participant.joined);
  column("hidden", participant.hidden);
  column("virtual_start", participant.virtual_start);
  column("virtual_end", participant.virtual_end);
}

static void describe(Columns& column, SubmissionRecord& submission) {
  column("id", submission.id);
  column("contest_id", submission.contest_id);
  column("problem_id", submission.problem_id);
  column("team_id", submission.team_id);
  column("account_id", submission.account_id);
  column("time", submission.time);
  column("mode", submission.mode);
  column("language", submission.program.language);
  column("entry_point", submission.program.entry_point);
}

static void describe(Columns& column, SourceRow& source) {
  column("name", source.name);
  column("hash", source.hash);
}

static void describe(Columns& column, Rejudge& rejudge) {
  column("id", rejudge.id);
  column("contest_id", rejudge.contest_id);
  column("time", rejudge.time);
  column("state", rejudge.state);
  column("problem_id", rejudge.problem_id);
  column("verdict", rejudge.verdict);
  column.reference("submission_id", rejudge.submission_id);
}

static void describe(Columns& column, Judging& judging) {
  column("id", judging.id);
  column("submission_id", judging.submission_id);
  column.reference("rejudge_id", judging.rejudge_id);
  column("current", judging.current);
  column("dropped", judging.dropped);
  column("problem_version", judging.problem_version);
  column("tries", judging.tries);
  column("worker", judging.worker);
  column("started", judging.started);
  column("ended", judging.ended);
  column("verdict", judging.verdict);
  column("score", judging.score);
  column("max_score", judging.max_score);
  column("cpu_us", judging.cpu);
  column("memory", judging.memory);
}

/// The rest of a result is in its judging, its groups and its tests.
static void describe(Columns& column, Result& result) {
  column("compile_log", result.compile_log);
  column("message", result.message);
  column("test_count", result.test_count);
}

static void describe(Columns& column, Clarification& message) {
  column("id", message.id);
  column("contest_id", message.contest_id);
  column.reference("from_team", message.from);
  column.reference("to_team", message.to);
  column.reference("reply_to", message.reply_to);
  column("problem_id", message.problem_id);
  column("text", message.text);
  column("time", message.time);
}

namespace {

/// Replaces the list that belongs to one row of another table.
template <typename Item, typename Key>
void put_list(Database& database, const std::string& table, const char* owner, const Key& key,
              const std::vector<Item>& items) {
  database.run("DELETE FROM " + table + " WHERE " + owner + " = ?", key);
  int ordinal = 0;
  for (const Item& item : items) {
    database.put(table, Columns().add(owner, key).add("ordinal", ordinal++).with(item));
  }
}

void put_participant(Database& database, const Participant& each) {
  database.put("participants", Columns().with(each), "contest_id, team_id");
  database.run("DELETE FROM group_members WHERE contest_id = ? AND team_id = ?", each.contest_id,
               each.team_id);
  for (const std::string& group : each.groups) {
    database.run("INSERT INTO group_members (contest_id, team_id, group_id) VALUES (?, ?, ?)",
                 each.contest_id, each.team_id, group);
  }
}

void read_lists(Database& database, const BlobFolder& blobs, Changes& all) {
  for (ContestSettings& contest : all.contests) {
    contest.problems = database.select<ContestProblem>(
        "contest_problems WHERE contest_id = ? ORDER BY ordinal", contest.id);
  }
  for (Participant& each : all.participants) {
    for (const SqlRow& row :
         database.run("SELECT group_id FROM group_members WHERE contest_id = ? AND team_id = ?",
                      each.contest_id, each.team_id)) {
      each.groups.insert(std::get<std::string>(row.at(0)));
    }
  }
  for (SubmissionRecord& submission : all.submissions) {
    Program& program = submission.program;
    for (const SourceRow& source : database.select<SourceRow>(
             "submission_files WHERE submission_id = ? ORDER BY name", submission.id)) {
      program.files.push_back({source.name, blobs.at(source.hash)});
    }
    if (!program.files.empty()) program.name = program.files.front().name;
  }
  for (Judging& judging : all.judgings) {
    judging.groups = database.select<GroupResult>(
        "group_results WHERE judging_id = ? ORDER BY ordinal", judging.id);
  }
}

}  // namespace

void write_tables(Database& database, const Changes& changes) {
  for (const Team& team : changes.teams) database.put("teams", Columns().with(team), "id");
  for (const Account& each : changes.accounts) database.put("accounts", Columns().with(each), "id");
  for (const LibraryProblem& problem : changes.problems) {
    database.put("problems", Columns().with(ProblemRow{problem, write_details(problem)}), "id");
  }
  for (const ContestSettings& contest : changes.contests) {
    database.put("contests", Columns().with(contest), "id");
    put_list(database, "contest_problems", "contest_id", contest.id, contest.problems);
  }
  for (const TeamGroup& group : changes.groups) {
    database.put("team_groups", Columns().with(group), "contest_id, id");
  }
  for (const Participant& each : changes.participants) put_participant(database, each);
  for (const SubmissionRecord& submission : changes.submissions) {
    database.put("submissions", Columns().with(submission));
    for (const NamedBlob& file : submission.program.files) {
      const SourceRow source{file.name, file.content.hash()};
      database.put("submission_files", Columns().add("submission_id", submission.id).with(source));
    }
  }
  for (const Rejudge& each : changes.rejudges) database.put("rejudges", Columns().with(each), "id");
  for (const Judging& judging : changes.judgings) {
    database.put("judgings", Columns().with(judging), "id");
    put_list(database, "group_results", "judging_id", judging.id, judging.groups);
  }
  for (const auto& [id, result] : changes.results) {
    database.put("results", Columns().add("judging_id", id).with(result));
    put_list(database, "test_results", "judging_id", id, result.tests);
  }
  for (const Clarification& each : changes.clarifications) {
    database.put("clarifications", Columns().with(each));
  }
}

Changes read_tables(Database& database, const BlobFolder& blobs) {
  Changes all{.teams = database.select<Team>("teams"),
              .accounts = database.select<Account>("accounts ORDER BY id"),
              .contests = database.select<ContestSettings>("contests"),
              .groups = database.select<TeamGroup>("team_groups"),
              .participants = database.select<Participant>("participants"),
              .submissions = database.select<SubmissionRecord>("submissions ORDER BY id"),
              .rejudges = database.select<Rejudge>("rejudges ORDER BY id"),
              .judgings = database.select<Judging>("judgings ORDER BY id"),
              .clarifications = database.select<Clarification>("clarifications ORDER BY id")};
  for (ProblemRow& row : database.select<ProblemRow>("problems")) {
    read_details(row.details, blobs, row.problem);
    all.problems.push_back(std::move(row.problem));
  }
  read_lists(database, blobs, all);
  return all;
}

Result read_result(Database& database, Id judging_id) {
  std::vector<Result> found = database.select<Result>("results WHERE judging_id = ?", judging_id);
  Result result = found.empty() ? Result() : std::move(found.front());
  result.tests =
      database.select<TestResult>("test_results WHERE judging_id = ? ORDER BY ordinal", judging_id);
  return result;
}

}  // namespace gavel
