#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "judge/base/unique_fd.hpp"
#include "judge/base/units.hpp"

namespace gavel {

namespace fs = std::filesystem;

/// Reads a file that the user named. Throws UserError if it is missing, unreadable, a folder, or
/// larger than `limit`.
std::string read_file(const fs::path& path, Bytes limit = kGiB);

/// Whether a write must survive a power cut, which costs a wait for the disk.
enum class Durability { Relaxed, Synced };

/// Replaces `path` in one step, making its folders: no reader, and no kill, ever finds half a file.
/// `fill` writes the content to the descriptor. Throws HostError.
void write_file(const fs::path& path, const std::function<void(int)>& fill,
                Durability durability = Durability::Relaxed);
void write_file(const fs::path& path, std::string_view content,
                Durability durability = Durability::Relaxed);

/// Like `write_file`, for a path that the user named. If the path is a link, a pipe or a device,
/// this writes to it and does not replace it.
void write_named_file(const fs::path& path, std::string_view content);

/// Writes all of `bytes` or throws HostError.
void write_all(int fd, std::string_view bytes);

/// An empty file in memory, which can be sealed.
UniqueFd make_memory_file();

/// Whether `path` is `folder` or lies below it, judged by their spelling alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Removes a file or a folder with all that is in it, as far as it can.
void remove_tree(const fs::path& path);

/// A new private folder, removed with its contents on destruction.
class TempFolder {
 public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// An exclusive lock between threads and processes. It is released when it is destroyed or its
/// process dies.
class FileLock {
 public:
  /// Creates the file if need be, and waits for the lock.
  explicit FileLock(const fs::path& path);

 private:
  UniqueFd fd_;
};

}  // namespace gavel
