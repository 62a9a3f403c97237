#include "judge/store/backup.hpp"

#include <set>

#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/store/blob_folder.hpp"
#include "judge/store/data_folder.hpp"
#include "judge/store/tables.hpp"

namespace gavel {
namespace {

/// Columns that never change, of tables from which a site removes no row without a line in its
/// log.
constexpr std::pair<const char*, const char*> kHistory[] = {{"submissions", "id, time"},
                                                            {"judgings", "id, submission_id"},
                                                            {"clarifications", "id, time"},
                                                            {"accounts", "id"},
                                                            {"contests", "id"},
                                                            {"problems", "id"}};

/// `snapshot` is the database that is about to replace the one at `target`.
void refuse_to_lose_history(Database& snapshot, const fs::path& target) {
  const std::string remedy = "It is left as it is. Restore from it, or name a new folder.";
  snapshot.run("ATTACH ? AS earlier", fs::absolute(target / kDatabaseName).string());
  const bool has_log = !snapshot.run("SELECT 1 FROM main.sqlite_schema WHERE name = 'log'").empty();
  for (const auto& [table, columns] : kHistory) {
    std::string missing =
        fmt::format("SELECT {0} FROM earlier.{1} EXCEPT SELECT {0} FROM main.{1}", columns, table);
    if (has_log && std::string_view(columns) == "id") {
      missing +=
          fmt::format(" EXCEPT SELECT subject FROM main.log WHERE kind || 's' = '{}'", table);
    }
    if (snapshot.run(missing + " LIMIT 1").empty()) continue;
    throw UserError({target.string()}, fmt::format("this backup has {} that the site lacks", table),
                    remedy);
  }
  const char* other_site =
      "SELECT value FROM earlier.settings WHERE name = 'site_id' "
      "EXCEPT SELECT value FROM main.settings WHERE name = 'site_id'";
  if (!snapshot.run(other_site).empty()) {
    throw UserError({target.string()}, "this is a backup of another site", remedy);
  }
}

/// The files that a restored site needs: all sources, and the problems as they are now.
std::set<std::string> needed_files(Database& snapshot, const BlobFolder& copied) {
  std::set<std::string> hashes;
  for (const SqlRow& row : snapshot.run("SELECT hash FROM main.submission_files")) {
    hashes.insert(std::get<std::string>(row.at(0)));
  }
  for (const SqlRow& row :
       snapshot.run("SELECT version, sheet FROM main.problems WHERE version != ''")) {
    std::string version;
    std::string details;
    read_row(row, version, details);
    add_problem_files(version, details, copied, hashes);
  }
  return hashes;
}

BackupReport copy_blobs(Database& snapshot, const BlobFolder& from, const BlobFolder& to) {
  if (fs::exists(from.root())) {
    for (const auto& entry : fs::recursive_directory_iterator(from.root())) {
      // A file that is still being written has another kind of name.
      if (const auto blob = from.find(entry.path().filename())) to.put(*blob);
    }
  }
  BackupReport report;
  for (const std::string& hash : needed_files(snapshot, to)) {
    if (!from.find(hash)) (to.find(hash) ? report.kept : report.lost).push_back(hash);
  }
  return report;
}

}  // namespace

BackupReport back_up_store(const fs::path& folder, const fs::path& target) {
  if (!has_database(folder)) {
    throw UserError({folder.string()}, "there is no site here: gavel.db is missing or empty",
                    "Name the server's data folder with --data.");
  }
  if (fs::exists(target / kDatabaseName) && !fs::exists(target / kBackupMark)) {
    throw UserError({target.string()}, "a server has used this folder, so it is not overwritten",
                    "Name a new folder, or an earlier backup.");
  }
  const UniqueFd lock = occupy_folder(target);
  write_file(target / kBackupMark, "", Durability::Synced);
  // The database is copied first and put in place last: every blob that it names was stored before
  // it named it, and an interrupted backup leaves the earlier one whole.
  const TempFolder scratch(target);
  const fs::path file = scratch.path() / kDatabaseName;
  Database(folder / kDatabaseName).run("VACUUM INTO ?", fs::absolute(file).string());
  BackupReport report;
  {
    Database snapshot(file);
    if (snapshot.run("PRAGMA integrity_check") != std::vector<SqlRow>{{"ok"}}) {
      throw HostError(
          fmt::format("{} is damaged, so it is not backed up", (folder / kDatabaseName).string()));
    }
    if (has_database(target)) refuse_to_lose_history(snapshot, target);
    report = copy_blobs(snapshot, BlobFolder(folder / kBlobsName), BlobFolder(target / kBlobsName));
  }
  Blob::of_file(file).save(target / kDatabaseName, Durability::Synced);
  return report;
}

}  // namespace gavel
