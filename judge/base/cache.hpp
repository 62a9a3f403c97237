#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "judge/base/blob.hpp"

namespace gavel {

/// Keeps what can be made again: compiled programs, generated tests, results. Any number of threads
/// and processes may share one cache. Entries appear in one step and are checked when read, so a
/// damaged entry counts as missing. Above its size limit, the cache removes the least recently used
/// entries, except those that are held or were used in the last minutes. Keys are `Hash` values.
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

  /// Stores a small value under a key that the caller chooses.
  void put_record(const std::string& key, std::string_view value);
  std::optional<std::string> find_record(const std::string& key);

  /// The folder for `key`, which stays as long as the pointer is held. If it is missing, `fill`
  /// writes its contents into an empty folder. `fill` runs once, however many callers ask.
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
