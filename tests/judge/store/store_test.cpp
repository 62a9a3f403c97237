#include "judge/store/store.hpp"

#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "judge/store/backup.hpp"
#include "judge/store/database.hpp"
#include "tests/support/folder.hpp"

namespace gavel::testing {
namespace {

constexpr Moment kNoon{std::chrono::days(20'000) + std::chrono::hours(12)};

Changes first_changes(Store& store) {
  const Blob text = store.put_blob(Blob::of_text("text"));
  return {.teams = {{1, "t1", "Ada"}},
          .accounts = {{1, "ada", "Ada '; --", AccountRole::Contestant, 1, "hash"}},
          .problems = {{.id = "sum",
                        .readiness = Readiness::Ready,
                        .version = "v1",
                        .titles = {{"zh", "和"}},
                        .time_limit = Duration(1'500'000),
                        .max_score = 100,
                        .subtasks = {"secret/small"},
                        .earlier_subtasks = {{"v0", {"secret/all"}}},
                        .samples = {{text, text, text}},
                        .statements = {{"zh", DocumentFormat::Latex, text, {{"a.png", text}}}}}},
          .contests = {{.id = "cup",
                        .rules = Rules::Ioi,
                        .start = kNoon,
                        .duration = Millis(5000),
                        .problems = {{"A", "sum", "#f00", "red"}}}},
          .groups = {{"cup", "g", "Guests"}},
          .participants = {{"cup", 1, true, kNoon, kNoon + Millis(7), true, {"g"}}}};
}

Changes one_submission(Store& store, Id id) {
  const Blob source = store.put_blob(Blob::of_text("source " + std::to_string(id)));
  return {.submissions = {{id,
                           "cup",
                           "sum",
                           1,
                           kNoon,
                           SubmissionMode::Virtual,
                           {.files = {{"a.c", source}}, .language = "c"},
                           1}},
          .judgings = {{.id = id, .submission_id = id, .problem_version = "v1"}}};
}

std::vector<SubmissionRecord> submissions_in(const Store& store) {
  return store.history().submissions({.detail = SubmissionDetail::Files});
}

TEST(Store, GivesBackWhatItWasGiven) {
  const Folder folder;
  const std::string bytes("\xff\0raw", 5);
  {
    Store store(folder / "data");
    store.save(first_changes(store), Durability::Synced);
    Changes changes = one_submission(store, 1);
    store.save(changes, Durability::Synced);
    changes.submissions.clear();
    changes.judgings[0].verdict = Verdict::WA;
    changes.judgings[0].score = 30;
    changes.judgings[0].groups = {{"secret/small", Verdict::AC, 30, 30}, {"secret/large"}};
    changes.results[1] = {.compile_log = bytes, .tests = {{.name = "s", .message = bytes}}};
    changes.clarifications = {{1, "cup", 1, 0, 0, "sum", "Why?", kNoon}};
    store.save(changes, Durability::Relaxed);
  }
  Store store(folder / "data");
  const Records records = store.load();
  EXPECT_EQ(records.find_account("ADA")->name, "Ada '; --");
  const LibraryProblem& problem = records.problems.at("sum");
  EXPECT_EQ(problem.time_limit, Duration(1'500'000));
  EXPECT_EQ(problem.max_score, 100);
  EXPECT_THAT(problem.earlier_subtasks.at("v0"), ::testing::ElementsAre("secret/all"));
  EXPECT_EQ(problem.titles.at("zh"), "和");
  EXPECT_EQ(problem.statements.at(0).format, DocumentFormat::Latex);
  EXPECT_EQ(problem.statements.at(0).assets.at(0).content.read(), "text");
  const Contest& contest = records.contests.at("cup");
  EXPECT_EQ(contest.start, kNoon);
  EXPECT_FALSE(contest.thawed);
  EXPECT_EQ(contest.problems.at(0).color, "red");
  EXPECT_EQ(contest.participants.at(1).virtual_end, kNoon + Millis(7));
  EXPECT_TRUE(contest.participants.at(1).hidden);
  EXPECT_THAT(contest.participants.at(1).groups, ::testing::ElementsAre("g"));
  EXPECT_EQ(contest.clarifications.at(0).to, 0);
  const SubmissionRecord submission = submissions_in(store).at(0);
  EXPECT_EQ(submission.mode, SubmissionMode::Virtual);
  EXPECT_EQ(submission.program.files.at(0).content.read(), "source 1");
  const Judging& judging = submission.judging;
  EXPECT_EQ(judging.problem_version, "v1");
  EXPECT_EQ(judging.score, 30);
  EXPECT_FALSE(judging.groups.at(1).verdict);
  EXPECT_EQ(store.history().result(1).compile_log, bytes);
  EXPECT_EQ(store.history().result(1).tests.at(0).message, bytes);
}

TEST(Store, SavesAllOrNothingAndKeepsOneCurrentJudging) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  Changes changes = one_submission(store, 1);
  changes.judgings.push_back({.id = 2, .submission_id = 1});
  EXPECT_THROW(store.save(changes, Durability::Relaxed), HostError);
  EXPECT_TRUE(submissions_in(store).empty());
  store.save(one_submission(store, 1), Durability::Relaxed);
  EXPECT_EQ(submissions_in(store).size(), 1U);
}

TEST(Store, WaitsForALockThatIsAboutToBeReleased) {
  const Folder folder;
  std::optional<Store> last(folder / "data");
  const std::jthread ending([&] {
    std::this_thread::sleep_for(Millis(50));
    last.reset();
  });
  EXPECT_NO_THROW(Store(folder / "data"));
}

TEST(Store, IsForOneServerAndItsOwner) {
  const Folder folder;
  const Store store(folder / "data");
  EXPECT_THROW(Store(folder / "data"), UserError);
  EXPECT_EQ(fs::status(folder / "data").permissions(), fs::perms::owner_all);
  EXPECT_EQ(Database(folder / "data/gavel.db").run("PRAGMA journal_mode"),
            std::vector<SqlRow>{{"wal"}});
}

TEST(Store, FindsBlobsOnlyByHash) {
  const Folder folder;
  Store store(folder / "data");
  const std::string hash = store.put_blob(Blob::of_text("x")).hash();
  EXPECT_EQ(store.find_blob(hash)->read(), "x");
  EXPECT_FALSE(store.find_blob(std::string(64, '0')));
  EXPECT_FALSE(store.find_blob("../data/gavel.db"));
}

TEST(Store, KeepsTheNewestJobsWithinItsBytes) {
  const Folder folder;
  {
    Store store(folder / "data");
    for (const Id id : {1, 2, 1, 3}) {
      store.save_job(
          {.kind = "trial", .id = id, .record = std::string(kKeptJobBytes / 2 - id, 'x')});
    }
  }
  const Store store(folder / "data");
  EXPECT_EQ(store.load_job("trial", 1).value().record.size(), kKeptJobBytes / 2 - 1);
  EXPECT_FALSE(store.load_job("trial", 2));
  EXPECT_TRUE(store.load_job("trial", 3));
  EXPECT_FALSE(store.load_job("search", 3));
}

TEST(Store, CollectsNoBlobThatIsNamedOrAboutToBe) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  store.put_blob(Blob::of_text("unused"));
  {
    const auto hold = store.hold_blobs();
    const Changes unsaved = one_submission(store, 1);
    EXPECT_EQ(store.collect_garbage(), 1U);
    store.save(unsaved, Durability::Relaxed);
  }
  EXPECT_EQ(store.collect_garbage(), 0U);
  EXPECT_FALSE(store.find_blob(hash_of("unused")));
  EXPECT_TRUE(store.find_blob(hash_of("source 1")));
}

TEST(Backup, FollowsARemovalThatIsInTheLog) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  back_up_store(folder / "data", folder / "copy");
  store.save({.removed_contests = {"cup"}}, Durability::Relaxed);
  EXPECT_THROW(back_up_store(folder / "data", folder / "copy"), UserError);
  store.save({.log = {{0, kNoon, 1, LogKind::Contest, "cup", "Removed."}}}, Durability::Relaxed);
  back_up_store(folder / "data", folder / "copy");
  EXPECT_TRUE(Store(folder / "copy").load().contests.empty());
}

TEST(Migrations, RunOnceEachAndWhole) {
  const Folder folder;
  Database database(folder / "test.db");
  std::vector<EmbeddedFile> migrations = {{"001", "CREATE TABLE t (a); INSERT INTO t VALUES (1)"}};
  database.migrate(migrations);
  migrations.push_back({"002", "INSERT INTO t VALUES (2); nonsense"});
  EXPECT_THROW(database.migrate(migrations), HostError);
  migrations.back().content = "INSERT INTO t VALUES (2)";
  database.migrate(migrations);
  EXPECT_EQ(database.run("SELECT a FROM t").size(), 2U);
  migrations.pop_back();
  EXPECT_THROW(database.migrate(migrations), UserError);
}

TEST(Migrations, AreNumberedWithoutGaps) {
  int number = 0;
  for (const EmbeddedFile& migration : store_migrations()) {
    EXPECT_EQ(std::stoi(std::string(migration.name)), ++number);
  }
  EXPECT_GT(number, 0);
}

TEST(Backup, IsWholeThoughTheStoreIsBeingWritten) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  back_up_store(folder / "data", folder / "copy");
  std::atomic<std::size_t> saved = 0;
  std::jthread writer([&](const std::stop_token& stop) {
    for (Id id = 1; !stop.stop_requested() && id <= 200; ++id, ++saved) {
      store.save(one_submission(store, id), Durability::Relaxed);
    }
  });
  while (saved < 5) std::this_thread::sleep_for(Millis(1));
  back_up_store(folder / "data", folder / "copy");
  writer = {};

  Store restored(folder / "copy");
  EXPECT_GE(submissions_in(restored).size(), 5U);
  for (const SubmissionRecord& submission : submissions_in(restored)) {
    const Id id = submission.id;
    EXPECT_EQ(submission.program.files.at(0).content.read(), "source " + std::to_string(id));
    EXPECT_TRUE(submission.judging.is_open());
  }
}

TEST(Backup, NeverOverwritesAFolderThatAServerHasUsed) {
  const Folder folder;
  {
    const Store store(folder / "data");
  }
  back_up_store(folder / "data", folder / "copy");
  EXPECT_THROW(back_up_store(folder / "copy", folder / "data"), UserError);
  {
    const Store restored(folder / "copy");
  }
  EXPECT_THROW(back_up_store(folder / "data", folder / "copy"), UserError);
  EXPECT_THROW(back_up_store(folder / "nothing", folder / "other"), UserError);
}

fs::path blob_file(const fs::path& data, const std::string& content) {
  const std::string hash = hash_of(content);
  return data / "blobs" / hash.substr(0, 2) / hash;
}

TEST(Store, NoticesADamagedBlobAndReplacesIt) {
  const Folder folder;
  Store store(folder / "data");
  const Blob blob = Blob::of_text("1 2\n");
  for (const char* damage : {"", "1 3\n"}) {
    store.put_blob(blob);
    EXPECT_EQ(store.find_blob(blob.hash()).value().read(), "1 2\n");
    write_file(blob_file(folder / "data", "1 2\n"), damage);
    EXPECT_FALSE(store.find_blob(blob.hash()));
  }
}

TEST(Store, RefusesAFolderThatHasLostItsDatabase) {
  const Folder folder;
  std::optional<Store>(folder / "data").reset();
  back_up_store(folder / "data", folder / "copy");
  folder.write("data/gavel.db", "");
  folder.write("data/gavel.db-wal", "what may still be saved");
  EXPECT_THROW(Store(folder / "data"), UserError);
  EXPECT_THROW(back_up_store(folder / "data", folder / "copy"), UserError);
  EXPECT_EQ(folder.read("data/gavel.db-wal"), "what may still be saved");
  fs::remove(folder / "data/gavel.db");
  EXPECT_THROW(Store(folder / "data"), UserError);
}

TEST(Backup, CopiesNoDamageAndMendsItsOwn) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  for (const Id id : {1, 2}) store.save(one_submission(store, id), Durability::Relaxed);
  back_up_store(folder / "data", folder / "copy");
  store.save(one_submission(store, 3), Durability::Relaxed);
  write_file(blob_file(folder / "data", "source 1"), "damaged");
  write_file(blob_file(folder / "copy", "source 2"), "damaged");
  fs::remove(blob_file(folder / "data", "source 3"));

  const BackupReport report = back_up_store(folder / "data", folder / "copy");
  EXPECT_THAT(report.kept, ::testing::ElementsAre(hash_of("source 1")));
  EXPECT_THAT(report.lost, ::testing::ElementsAre(hash_of("source 3")));
  for (const char* text : {"source 1", "source 2"}) {
    EXPECT_EQ(read_file(blob_file(folder / "copy", text)), text);
  }
}

TEST(Backup, NeverLosesHistory) {
  const Folder folder;
  Store store(folder / "data");
  store.save(first_changes(store), Durability::Relaxed);
  back_up_store(folder / "data", folder / "older");
  store.save(one_submission(store, 1), Durability::Relaxed);
  back_up_store(folder / "data", folder / "copy");

  const Store fresh(folder / "fresh");
  EXPECT_THROW(back_up_store(folder / "fresh", folder / "copy"), UserError);
  // A site that was restored from an older backup gives the same numbers to other submissions.
  Store restored(folder / "older");
  Changes other = one_submission(restored, 1);
  other.submissions[0].time += Millis(1);
  restored.save(other, Durability::Relaxed);
  EXPECT_THROW(back_up_store(folder / "older", folder / "copy"), UserError);

  Store copy(folder / "copy");
  EXPECT_EQ(submissions_in(copy).at(0).time, kNoon);
}

}  // namespace
}  // namespace gavel::testing
