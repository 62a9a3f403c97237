#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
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

  const fs::path& root() const { return root_; }

 private:
  /// A file's inode, its size, and when it last changed, in seconds and nanoseconds.
  using Stamp = std::array<std::int64_t, 4>;
  static std::optional<Stamp> stamp_of(const fs::path& file);
  fs::path path_of(const std::string& hash) const;

  fs::path root_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Stamp> checked_;  ///< The files that were found intact.
};

}  // namespace gavel
