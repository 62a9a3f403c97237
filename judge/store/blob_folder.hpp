#pragma once

#include <optional>
#include <string>

#include "judge/base/blob.hpp"

namespace gavel {

/// Files named by their hashes, which appear whole and are never changed or removed.
class BlobFolder {
 public:
  explicit BlobFolder(fs::path root) : root_(std::move(root)) {}

  /// Returns the stored copy, which is on disk by then.
  Blob put(const Blob& blob) const;
  /// The hash may be anyone's text.
  std::optional<Blob> find(const std::string& hash) const;
  /// One that was put.
  Blob at(const std::string& hash) const;

  /// Copies what the other lacks.
  void copy_to(const BlobFolder& other) const;

 private:
  fs::path path_of(const std::string& hash) const;

  fs::path root_;
};

}  // namespace gavel
