#include "judge/store/blob_folder.hpp"

namespace gavel {

fs::path BlobFolder::path_of(const std::string& hash) const {
  return root_ / hash.substr(0, 2) / hash;
}

Blob BlobFolder::put(const Blob& blob) const {
  const fs::path path = path_of(blob.hash());
  if (!fs::exists(path)) blob.save(path, Durability::Synced);
  return at(blob.hash());
}

std::optional<Blob> BlobFolder::find(const std::string& hash) const {
  if (!is_hash(hash) || !fs::exists(path_of(hash))) return std::nullopt;
  return at(hash);
}

Blob BlobFolder::at(const std::string& hash) const {
  return Blob::of_file(path_of(hash), {}, hash);
}

void BlobFolder::copy_to(const BlobFolder& other) const {
  if (!fs::exists(root_)) return;
  for (const auto& entry : fs::recursive_directory_iterator(root_)) {
    // A file that is still being written has another kind of name.
    if (const auto blob = find(entry.path().filename())) other.put(*blob);
  }
}

}  // namespace gavel
