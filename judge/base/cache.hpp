#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "judge/base/blob.hpp"

namespace gavel {

/// Keeps what can be made again: compiled programs, generated tests, results. Any number of threads
/// and processes may share one. Entries appear in one step and are checked when read, so a damaged
/// entry is a missing one. Past its size limit, what was used longest ago goes, but nothing that is
/// held or was used in the last minutes. Keys are `Hash` values.
class Cache {
 public:
  /// $GAVEL_CACHE_DIR, else $XDG_CACHE_HOME/gavel, else ~/.cache/gavel.
  static fs::path default_root();
  /// $GAVEL_CACHE_MIB, else 4 GiB.
  static Bytes default_limit();

  /// Throws HostError if `root` cannot be written.
  explicit Cache(const fs::path& root = default_root(), Bytes limit = default_limit());
  ~Cache();

  const fs::path& root() const;

  /// Stores bytes under their own hash, and returns the stored copy.
  Blob put_blob(const Blob& blob);
  std::optional<Blob> find_blob(const std::string& hash);

  /// Small values under a key of the caller's making.
  void put_record(const std::string& key, std::string_view value);
  std::optional<std::string> find_record(const std::string& key);

  /// A folder, which stays as long as the pointer is held. If it is missing, `fill` makes it in an
  /// empty folder, once however many ask.
  std::shared_ptr<const fs::path> folder(const std::string& key,
                                         const std::function<void(const fs::path&)>& fill);
  /// Null if missing.
  std::shared_ptr<const fs::path> find_folder(const std::string& key);

  /// Held while making the entry for `key`, so that others wait for it and do not repeat the work.
  FileLock lock(const std::string& key);

  /// Brings the cache under its limit. Happens by itself as entries are added.
  void trim();

 private:
  class Store;
  std::unique_ptr<Store> store_;
};

}  // namespace gavel
