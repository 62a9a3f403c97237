#include "judge/store/blob_folder.hpp"

#include <sys/stat.h>

namespace gavel {

std::optional<BlobFolder::Stamp> BlobFolder::stamp_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return std::nullopt;
  return Stamp{static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
               status.st_ctim.tv_nsec};
}

fs::path BlobFolder::path_of(const std::string& hash) const {
  return root_ / hash.substr(0, 2) / hash;
}

Blob BlobFolder::put(const Blob& blob) const {
  if (!find(blob.hash())) blob.save(path_of(blob.hash()), Durability::Synced);
  return at(blob.hash());
}

std::optional<Blob> BlobFolder::find(const std::string& hash) const {
  const std::optional<Stamp> stamp = is_hash(hash) ? stamp_of(path_of(hash)) : std::nullopt;
  if (!stamp) return std::nullopt;
  {
    const std::lock_guard lock(mutex_);
    const auto known = checked_.find(hash);
    if (known != checked_.end() && known->second == *stamp) return at(hash);
  }
  if (Blob::of_file(path_of(hash)).hash() != hash) return std::nullopt;
  const std::lock_guard lock(mutex_);
  checked_[hash] = *stamp;
  return at(hash);
}

Blob BlobFolder::at(const std::string& hash) const {
  return Blob::of_file(path_of(hash), {}, hash);
}

}  // namespace gavel
