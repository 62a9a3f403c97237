#include "judge/base/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/memory_file.hpp"

namespace gavel {
namespace {

void make_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  errno = error.value();
  if (error) throw_errno("create the folder " + folder.string());
}

/// A folder that a program made may lack the permissions needed to empty it.
void make_removable(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (fs::is_directory(entry->symlink_status(ignored))) make_removable(entry->path());
  }
}

}  // namespace

std::string read_file(const fs::path& path, Bytes limit) {
  auto unreadable = [&] {
    return UserError({path}, "cannot read it: " + std::generic_category().message(errno),
                     "Check the path and its permissions.");
  };
  const UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw unreadable();
  std::string content;
  std::array<char, 64 * kKiB> buffer;
  while (const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), &buffer, buffer.size()))) {
    if (count < 0) throw unreadable();
    content.append(buffer.data(), count);
    if (content.size() > limit) {
      throw UserError({path}, "the file is larger than the limit of " + format_bytes(limit),
                      "Check that it is the file you meant.");
    }
  }
  return content;
}

void write_file(const fs::path& path, const std::function<void(int)>& fill, Durability durability) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  // The leading dot keeps what a kill leaves behind out of packages and listings.
  const fs::path draft = folder / (".gavel-" + random_hex(8));
  auto create = [&] {
    return ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  };
  UniqueFd file(create());
  if (!file && errno == ENOENT) {
    make_folders(folder);
    file.reset(create());
  }
  if (!file) throw_errno("write " + path.string());
  try {
    fill(file.get());
    if (durability == Durability::Synced && ::fsync(file.get()) != 0) throw_errno("sync");
    if (::close(file.release()) != 0) throw_errno("write");
    if (::rename(draft.c_str(), path.c_str()) != 0) throw_errno("replace it");
  } catch (const HostError& error) {
    ::unlink(draft.c_str());
    throw HostError(path.string() + ": " + error.what());
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
  if (durability == Durability::Synced) {
    const UniqueFd entry(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
    if (entry.get() < 0 || ::fsync(entry.get()) != 0) throw_errno("sync " + folder.string());
  }
}

void write_file(const fs::path& path, std::string_view content, Durability durability) {
  write_file(path, [&](int fd) { write_all(fd, content); }, durability);
}

void write_named_file(const fs::path& path, std::string_view content) {
  const fs::file_status status = fs::symlink_status(path);
  if (!fs::exists(status) || fs::is_regular_file(status)) return write_file(path, content);
  const UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_errno("write " + path.string());
  write_all(file.get(), content);
}

void write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
    if (count < 0) throw_errno("write");
    bytes.remove_prefix(count);
  }
}

UniqueFd make_memory_file() { return make_memory_file(MemoryFileUse::Data); }

UniqueFd make_memory_file(MemoryFileUse use) {
  // MFD_NOEXEC_SEAL and MFD_EXEC of Linux 6.3. The sysctl vm.memfd_noexec may insist on one of
  // them, and older kernels refuse both.
  const unsigned execution = use == MemoryFileUse::Data ? 0x8 : 0x10;
  constexpr unsigned kFlags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  UniqueFd file(::memfd_create("gavel", kFlags | execution));
  if (!file && errno == EINVAL) file.reset(::memfd_create("gavel", kFlags));
  if (!file && errno == EACCES) {
    throw HostError("the sysctl vm.memfd_noexec is 2, and the sandbox needs it to be 0 or 1");
  }
  if (!file) throw_errno("create a file in memory");
  return file;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

void remove_tree(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error) return;
  make_removable(path);
  fs::remove_all(path, error);
}

TempFolder::TempFolder(const fs::path& parent) {
  make_folders(parent);
  std::string name = fs::absolute(parent) / "gavel-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_errno("create a folder in " + parent.string());
  path_ = name;
}

TempFolder::~TempFolder() { remove_tree(path_); }

FileLock::FileLock(const fs::path& path) {
  if (path.has_parent_path()) make_folders(path.parent_path());
  fd_.reset(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!fd_ || TEMP_FAILURE_RETRY(::flock(fd_.get(), LOCK_EX)) != 0) {
    throw_errno("lock " + path.string());
  }
}

}  // namespace gavel
