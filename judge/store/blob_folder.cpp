#include "judge/store/blob_folder.hpp"

#include <sys/stat.h>

namespace gavel {
namespace {

constexpr std::size_t kRememberedChecks = 100'000;

}  // namespace

std::optional<BlobFolder::Stamp> BlobFolder::stamp_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return std::nullopt;
  return Stamp{static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
               status.st_ctim.tv_nsec};
}

fs::path BlobFolder::path_of(const std::string& hash) const {
  return root_ / hash.substr(0, 2) / hash;
}

std::shared_ptr<const void> BlobFolder::hold() const {
  const std::lock_guard lock(mutex_);
  ++holds_;
  return {this, [this](const void* /*folder*/) {
            const std::lock_guard releasing(mutex_);
            if (--holds_ == 0) held_.clear();
          }};
}

std::size_t BlobFolder::collect(const std::function<bool(const std::string&)>& is_needed) const {
  std::size_t count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(root_)) {
    // A file that is still being written has another kind of name.
    const std::string hash = entry.path().filename();
    if (!is_hash(hash) || is_needed(hash)) continue;
    const std::lock_guard lock(mutex_);
    if (held_.contains(hash)) continue;
    count += fs::remove(entry.path()) ? 1 : 0;
    checked_.erase(hash);
  }
  return count;
}

Blob BlobFolder::put(const Blob& blob) const {
  const std::string& hash = blob.hash();
  if (const std::lock_guard lock(mutex_); holds_ > 0) held_.insert(hash);
  if (!find(hash)) blob.save(path_of(hash), Durability::Synced);
  return at(hash);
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
  if (checked_.size() >= kRememberedChecks) checked_.clear();
  checked_[hash] = *stamp;
  return at(hash);
}

Blob BlobFolder::at(const std::string& hash) const {
  return Blob::of_file(path_of(hash), {}, hash);
}

}  // namespace gavel
