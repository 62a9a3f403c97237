#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "judge/base/blob.hpp"

namespace gavel {

/// Files named by their hashes. A file is checked against its name when this process first needs
/// it, and again only if the file has changed since. Safe to share between threads.
class BlobFolder {
 public:
  explicit BlobFolder(fs::path root) : root_(std::move(root)) {}

  /// Returns the stored copy, which is on disk by then. A damaged copy is replaced.
  Blob put(const Blob& blob) const;
  /// Absent if the file is missing or damaged. `hash` need not be well formed or trusted.
  std::optional<Blob> find(const std::string& hash) const;
  /// A blob that `put` stored. Its file is not checked.
  Blob at(const std::string& hash) const;

  /// Whoever puts blobs keeps this until the records that name them are saved. No blob that is put
  /// meanwhile is collected.
  [[nodiscard]] std::shared_ptr<const void> hold() const;
  /// Deletes the files that are not needed, and returns how many. The caller has taken a `hold`
  /// before it looked at any record.
  std::size_t collect(const std::function<bool(const std::string& hash)>& is_needed) const;

  const fs::path& root() const { return root_; }

 private:
  /// A file's inode, its size, and when it last changed, in seconds and nanoseconds.
  using Stamp = std::array<std::int64_t, 4>;
  static std::optional<Stamp> stamp_of(const fs::path& file);
  fs::path path_of(const std::string& hash) const;

  fs::path root_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Stamp> checked_;  ///< The files that were found intact.
  mutable int holds_ = 0;
  mutable std::set<std::string> held_;  ///< What was put since there was last no hold.
};

}  // namespace gavel
