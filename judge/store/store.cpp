#include "judge/store/store.hpp"

#include <mutex>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>

#include "judge/store/tables.hpp"

namespace gavel {
namespace {

constexpr const char* kDatabaseName = "gavel.db";
constexpr const char* kBlobsName = "blobs";
/// A backup holds this file until a server first uses it.
constexpr const char* kBackupMark = "unused-backup";
/// A child that a killed server was just starting shares its lock until that child's exec.
constexpr std::chrono::seconds kLockPatience{2};

/// Makes the folder, for its owner's eyes only, and keeps other processes out while the result
/// lives.
UniqueFd occupy_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  UniqueFd lock(::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (error || !lock) {
    if (!error) error.assign(errno, std::generic_category());
    throw UserError({folder.string()}, "cannot keep data here: " + error.message(),
                    "Name a folder that you may write to.");
  }
  const auto deadline = std::chrono::steady_clock::now() + kLockPatience;
  while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw UserError({folder.string()}, "another gavel is using this data folder",
                      "Stop it, or name another folder.");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

}  // namespace

struct Store::State {
  explicit State(const fs::path& path)
      : folder(fs::absolute(path)),
        lock(occupy_folder(path)),
        blobs(folder / kBlobsName),
        writer(folder / kDatabaseName),
        reader(folder / kDatabaseName) {}

  void write(Durability durability, const std::function<void()>& work) {
    const std::lock_guard guard(writer_mutex);
    writer.transaction(durability, work);
  }

  const fs::path folder;
  const UniqueFd lock;
  const BlobFolder blobs;
  std::mutex writer_mutex;
  Database writer;
  /// A connection of its own, so that reading never waits for a write to reach the disk.
  std::mutex reader_mutex;
  Database reader;
};

Store::Store(const fs::path& folder) : state_(std::make_unique<State>(folder)) {
  fs::remove(folder / kBackupMark);
  state_->writer.migrate(store_migrations());
}

Store::~Store() = default;

const fs::path& Store::folder() const { return state_->folder; }

Changes Store::load() {
  const std::lock_guard guard(state_->writer_mutex);
  return read_tables(state_->writer, state_->blobs);
}

void Store::save(const Changes& changes, Durability durability) {
  state_->write(durability, [&] { write_tables(state_->writer, changes); });
}

Result Store::load_result(Id judging_id) {
  const std::lock_guard guard(state_->reader_mutex);
  return read_result(state_->reader, judging_id);
}

Blob Store::put_blob(const Blob& blob) { return state_->blobs.put(blob); }

std::optional<Blob> Store::find_blob(const std::string& hash) const {
  return state_->blobs.find(hash);
}

std::map<std::string, StoredSession> Store::load_sessions(Moment now) {
  std::map<std::string, StoredSession> sessions;
  state_->write(Durability::Relaxed, [&] {
    state_->writer.run("DELETE FROM sessions WHERE expires <= ?", now);
    for (const SqlRow& row : state_->writer.run("SELECT * FROM sessions")) {
      std::string token_hash;
      StoredSession session;
      read_row(row, token_hash, session.account_id, session.expires);
      sessions[token_hash] = session;
    }
  });
  return sessions;
}

void Store::put_session(const std::string& token_hash, const StoredSession& session) {
  state_->write(Durability::Relaxed, [&] {
    state_->writer.run("INSERT INTO sessions VALUES (?, ?, ?)", token_hash, session.account_id,
                       session.expires);
  });
}

void Store::delete_session(const std::string& token_hash) {
  state_->write(Durability::Synced, [&] {
    state_->writer.run("DELETE FROM sessions WHERE token_hash = ?", token_hash);
  });
}

std::optional<std::string> Store::setting(const std::string& name) {
  const std::lock_guard guard(state_->reader_mutex);
  std::optional<std::string> value;
  for (const SqlRow& row : state_->reader.run("SELECT value FROM settings WHERE name = ?", name)) {
    read_row(row, value);
  }
  return value;
}

void Store::put_setting(const std::string& name, const std::string& value) {
  state_->write(Durability::Synced, [&] {
    state_->writer.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
  });
}

void back_up_store(const fs::path& folder, const fs::path& target) {
  if (!fs::exists(folder / kDatabaseName)) {
    throw UserError({folder.string()}, "this is not a data folder: it has no gavel.db",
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
  const fs::path snapshot = scratch.path() / kDatabaseName;
  Database(folder / kDatabaseName).run("VACUUM INTO ?", fs::absolute(snapshot).string());
  BlobFolder(folder / kBlobsName).copy_to(BlobFolder(target / kBlobsName));
  Blob::of_file(snapshot).save(target / kDatabaseName, Durability::Synced);
}

}  // namespace gavel
