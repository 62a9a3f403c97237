#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "judge/contest/records.hpp"

namespace gavel {

struct StoredSession {
  Id account_id = 0;
  Moment expires;
};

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

  /// Everything stored, to be applied to empty records.
  Changes load();
  /// Saves all of the changes or none. Their blobs must be ones that `put_blob` returned. A relaxed
  /// save survives a kill, but perhaps not a power cut.
  void save(const Changes& changes, Durability durability);
  /// The compile log, message, test count and tests of a finished judging; empty for another.
  Result load_result(Id judging_id);

  /// Returns the stored copy, which is on disk by then. A damaged copy is replaced.
  Blob put_blob(const Blob& blob);
  /// Absent if the file is missing, or does not match its hash.
  std::optional<Blob> find_blob(const std::string& hash) const;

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
