#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "judge/store/stored_history.hpp"

namespace gavel {

struct StoredSession {
  Id account_id = 0;
  Moment expires;
};

/// A finished job that changes no standings, such as a trial or a search.
struct KeptJob {
  std::string kind;  ///< With `id`, its key.
  Id id = 0;
  Id team_id = 0;
  Id account_id = 0;  ///< Who asked for it. It is deleted when that account is erased,
  std::string contest_id;
  Id submission_id = 0;  ///< or when this submission's sender is.
  int version = 1;       ///< Of the format of `record`.
  std::string record;    ///< What came of it, in a format that the caller chooses.
};

/// Beyond either limit, the oldest kept jobs are deleted.
inline constexpr std::size_t kKeptJobLimit = 2000;
inline constexpr Bytes kKeptJobBytes = 32 * kMiB;

/// A site's data folder: `gavel.db`, which is SQLite in WAL mode, and `blobs/`, which holds sources
/// and test data by hash. Safe to share between threads. Faults are HostErrors; a write that
/// the disk does not take throws Unavailable.
class Store {
 public:
  /// Makes the folder if need be, and brings the schema up to date. Throws UserError if another
  /// process has it open, a later Gavel wrote it, or it has lost its database.
  explicit Store(const fs::path& folder);
  ~Store();

  const fs::path& folder() const;

  /// The records, whose history is this store's.
  Records load();
  const StoredHistory& history() const;
  /// Saves all of the changes or none. Their blobs must be ones that `put_blob` returned. A relaxed
  /// save survives a kill, but perhaps not a power cut.
  void save(const Changes& changes, Durability durability);

  /// Replaces the job of the same kind and id. It survives a kill, but perhaps not a power cut.
  void save_job(const KeptJob& job);
  std::optional<KeptJob> load_job(const std::string& kind, Id id) const;

  /// Returns the stored copy, which is on disk by then. A damaged copy is replaced.
  Blob put_blob(const Blob& blob);
  /// Absent if the file is missing, or does not match its hash.
  std::optional<Blob> find_blob(const std::string& hash) const;

  /// Keep this from before `put_blob` until the changes that name the blobs are saved.
  [[nodiscard]] std::shared_ptr<const void> hold_blobs() const;
  /// Deletes the blobs that no record names, and what SQLite's log still holds of deleted rows.
  /// Returns how many blobs. It looks at every file, but holds nothing else up.
  std::size_t collect_garbage();

  /// Why nothing can be stored now, in words that anyone may read; empty if all is well.
  std::string why_unwritable();

  /// By the hash of their tokens. Those that have expired by `now` are deleted.
  std::map<std::string, StoredSession> load_sessions(Moment now);
  void put_session(const std::string& token_hash, const StoredSession& session);
  void delete_session(const std::string& token_hash);

  std::optional<std::string> setting(const std::string& name);
  void put_setting(const std::string& name, const std::string& value);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
