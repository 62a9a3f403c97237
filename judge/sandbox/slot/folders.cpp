#include "judge/sandbox/slot/folders.hpp"

#include <array>

#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include "judge/sandbox/slot/namespaces.hpp"

namespace gavel::slot {
namespace {

class MountedFolders : public Folders {
 public:
  MountedFolders() {
    program_ = kProgramMount;
    work_ = kWorkMount;
  }

  void load_program(const std::function<void()>& fill) override {
    mount_fresh_tmpfs(program_, "mode=755");
    fill();
    make_read_only(program_.c_str());
  }

  void reset_work(std::uint64_t space, std::size_t given_files) override {
    // A page and two inodes more than allowed (one is the folder's), so that full means over.
    const std::string options = "mode=777,size=" + std::to_string(space + ::getpagesize()) +
                                ",nr_inodes=" + std::to_string(kFileCountLimit + given_files + 2);
    if (options == options_ && work_state() == untouched_) return;
    mount_fresh_tmpfs(work_, options);
    const std::array<timespec, 2> long_ago{};
    must(::utimensat(AT_FDCWD, work_.c_str(), long_ago.data(), 0), "date the working folder");
    options_ = options;
    untouched_ = work_state();
  }

  bool work_is_overfull() const override {
    struct statfs room{};
    must(::statfs(work_.c_str(), &room), "measure the working folder");
    return room.f_bfree == 0 || room.f_ffree == 0;
  }

 private:
  using State = std::array<std::int64_t, 8>;

  /// All that a program could change about the folder.
  State work_state() const {
    struct stat s{};
    must(::stat(work_.c_str(), &s), "examine the working folder");
    return {s.st_mode,        s.st_size,         s.st_mtim.tv_sec, s.st_mtim.tv_nsec,
            s.st_atim.tv_sec, s.st_atim.tv_nsec, s.st_ctim.tv_sec, s.st_ctim.tv_nsec};
  }

  std::string options_;
  State untouched_{};
};

/// Moves what is nested up to the top before removing it, so that no depth defeats it.
void empty_folder(const fs::path& folder) {
  std::uint64_t next_name = 0;
  while (!fs::is_empty(folder)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (fs::is_directory(entry.symlink_status())) {
        fs::permissions(entry, fs::perms::owner_all);
        for (const fs::directory_entry& inner : fs::directory_iterator(entry)) {
          if (fs::is_directory(inner.symlink_status()))
            fs::permissions(inner, fs::perms::owner_all);
          while (fs::exists(fs::symlink_status(folder / std::to_string(next_name)))) ++next_name;
          fs::rename(inner, folder / std::to_string(next_name));
        }
      }
      fs::remove(entry);
    }
  }
}

class PlainFolders : public Folders {
 public:
  explicit PlainFolders(const fs::path& parent) : top_(parent / "gavel-slot-XXXXXX") {
    must(::mkdtemp(top_.data()) == nullptr ? -1 : 0, "create a folder in " + parent.string());
    program_ = fs::canonical(top_) / "program";
    work_ = fs::canonical(top_) / "work";
    fs::create_directory(program_);
    fs::create_directory(work_);
  }

  ~PlainFolders() override {
    try {
      empty_folder(top_);
      fs::remove(top_);
    } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): nobody to tell.
    }
  }

  void load_program(const std::function<void()>& fill) override {
    empty_folder(program_);
    fill();
  }

  void reset_work(std::uint64_t space, std::size_t given_files) override {
    empty_folder(work_);
    space_ = space;
    most_files_ = kFileCountLimit + given_files;
  }

  bool work_is_overfull() const override {
    std::uint64_t taken = 0;
    std::size_t count = 0;
    std::error_code error;
    fs::recursive_directory_iterator entry(work_, error);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      struct stat status{};
      if (::lstat(entry->path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
        taken += status.st_size;
      }
      if (taken > space_ || ++count > most_files_) return true;
    }
    // A folder that cannot be measured could hold any amount.
    return error && error != std::errc::no_such_file_or_directory;
  }

 private:
  std::string top_;
  std::uint64_t space_ = 0;
  std::size_t most_files_ = 0;
};

}  // namespace

void mount_fresh_tmpfs(const fs::path& folder, const std::string& options) {
  ::umount2(folder.c_str(), MNT_DETACH);
  must(::mount("none", folder.c_str(), "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options.c_str()),
       "mount a tmpfs");
}

std::unique_ptr<Folders> make_mounted_folders() { return std::make_unique<MountedFolders>(); }

std::unique_ptr<Folders> make_plain_folders(const fs::path& parent) {
  return std::make_unique<PlainFolders>(parent);
}

void put_file(const fs::path& folder, const fs::path& name, int content) {
  const fs::path relative = name.lexically_normal();
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") {
    throw std::invalid_argument("not a name inside the sandbox: " + name.string());
  }
  const fs::path path = folder / relative;
  if (relative.has_parent_path()) fs::create_directories(path.parent_path());
  if (content < 0) return;
  const UniqueFd file(must(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0777),
                           "create " + name.string()));
  off_t offset = 0;
  while (must(::sendfile(file.get(), content, &offset, 1 << 30), "copy " + name.string()) > 0) {
  }
}

bool collect_files(const fs::path& folder, const fs::path& name, std::uint64_t space,
                   const std::function<void(const fs::path&, int)>& take) {
  // Nothing runs any more, so what is checked here cannot change before it is opened.
  std::error_code error;
  const fs::path start = name == "." ? folder : folder / name;
  if (fs::canonical(start, error) != start) return true;
  auto visit = [&](const fs::path& path) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return true;
    if (static_cast<std::uint64_t>(status.st_size) > space) return false;
    space -= status.st_size;
    const UniqueFd file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
    // Only the permissions of the file are the program's doing.
    if (!file && errno != EACCES) must(-1, "open " + path.filename().string());
    if (file) take(path.lexically_relative(folder), file.get());
    return true;
  };
  if (!fs::is_directory(start)) return visit(start);
  fs::recursive_directory_iterator entry(start, error);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (!visit(entry->path())) return false;
  }
  return true;
}

}  // namespace gavel::slot
