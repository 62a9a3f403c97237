#include "judge/sandbox/slot/namespaces.hpp"

#include <cstring>
#include <map>

#include <sched.h>
#include <sys/fsuid.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

namespace gavel::slot {
namespace {

/// Slots' users are this plus the slot's pid: a range that neither login.defs nor systemd assigns.
constexpr uid_t kFirstSlotUid = 0x7100'0000;
constexpr int kSharedNamespaces = CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
/// Any folder will do to build the new root on; the sources are opened before it is covered.
constexpr const char* kScaffold = "/tmp";

void write_setting(const char* path, const std::string& text) {
  const UniqueFd file(must(::open(path, O_WRONLY | O_CLOEXEC), std::string("open ") + path));
  must(::write(file.get(), text.data(), text.size()), std::string("write ") + path);
}

/// Not so for the root of a container that has only a few users mapped.
bool can_become(uid_t uid) {
  ::setfsuid(uid);
  return static_cast<uid_t>(::setfsuid(::geteuid())) == uid;
}

/// Before Linux 5.14, RLIMIT_NPROC counted all of a user's processes, in whatever namespace.
bool counts_tasks_per_namespace() {
  utsname system{};
  ::uname(&system);
  return ::strverscmp(system.release, "5.14") >= 0;
}

void unshare_as_user() {
  const std::string uid = std::to_string(::geteuid());
  const std::string gid = std::to_string(::getegid());
  must(::unshare(CLONE_NEWUSER | kSharedNamespaces), "create a user namespace");
  // Not root inside, so a program loses the slot's capabilities when it is executed.
  write_setting("/proc/self/setgroups", "deny");
  write_setting("/proc/self/uid_map", "1000 " + uid + " 1");
  write_setting("/proc/self/gid_map", "1000 " + gid + " 1");
}

void bind(const UniqueFd& source, const fs::path& target) {
  const std::string path = "/proc/self/fd/" + std::to_string(source.get());
  if (!fs::exists(target)) {
    fs::create_directories(fs::is_directory(path) ? target : target.parent_path());
    if (!fs::is_directory(path)) must(::mknod(target.c_str(), S_IFREG | 0644, 0), "make a file");
  }
  must(::mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
       "show /" + target.string());
}

void mask(const fs::path& target) {
  std::error_code unreachable;
  if (!fs::exists(target, unreachable)) return;
  must(fs::is_directory(target) ? ::mount("none", target.c_str(), "tmpfs", 0, "mode=755")
                                : ::mount("/dev/null", target.c_str(), nullptr, MS_BIND, nullptr),
       "hide /" + target.string());
}

void build_root(const Visibility& visibility, bool needs_proc) {
  // In order of path, so that what lies inside is mounted later. No descriptor means hidden.
  std::map<fs::path, UniqueFd> layers;
  for (const fs::path& path : visibility.hidden) layers[path];
  std::vector<fs::path> shown = visibility.shown;
  shown.insert(shown.end(), std::begin(kDevices), std::end(kDevices));
  // A new proc may be mounted only where a whole one is in sight. Each run covers this one.
  if (needs_proc) shown.emplace_back("/proc");
  for (const fs::path& path : shown) {
    if (UniqueFd source{::open(path.c_str(), O_PATH | O_CLOEXEC)}) layers[path] = std::move(source);
  }

  must(::mount("none", kScaffold, "tmpfs", MS_NOSUID, "mode=755"), "mount a tmpfs");
  fs::current_path(kScaffold);
  for (const auto& [path, source] : layers) {
    const fs::path target = path.relative_path();
    if (source && path.parent_path() == "/" && fs::is_symlink(path) &&
        fs::canonical(path).string().starts_with("/usr/")) {
      fs::create_symlink(fs::read_symlink(path), target);
    } else if (source) {
      bind(source, target);
    } else {
      mask(target);
    }
  }

  fs::create_directories(fs::path(kProgramMount).relative_path());
  fs::create_directories(fs::path(kWorkMount).relative_path());
  const std::pair<const char*, const char*> links[] = {
      {"tmp", kWorkMount},
      {"dev/shm", kWorkMount},
      {"dev/fd", "/proc/self/fd"},
      {"dev/stdin", "/proc/self/fd/0"},
      {"dev/stdout", "/proc/self/fd/1"},
      {"dev/stderr", "/proc/self/fd/2"},
  };
  for (const auto& [name, target] : links) {
    if (!fs::exists(name)) fs::create_symlink(target, name);
  }
}

}  // namespace

void enter_namespaces(Confinement& confinement, const Visibility& visibility) {
  const uid_t own_uid = kFirstSlotUid + ::getpid();
  if (::geteuid() == 0 && can_become(own_uid) && ::unshare(kSharedNamespaces) == 0) {
    confinement.own_uid = own_uid;
  } else {
    unshare_as_user();
  }
  confinement.kernel_counts_tasks = confinement.own_uid != 0 || counts_tasks_per_namespace();
  must(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  constexpr std::string_view kHostName = "gavel";
  must(::sethostname(kHostName.data(), kHostName.size()), "set the host name");

  build_root(visibility, confinement.needs_proc);
  must(::syscall(SYS_pivot_root, ".", "."), "change the root");
  must(::umount2(".", MNT_DETACH), "detach the old root");
  fs::current_path("/");
  make_read_only("/");
}

void mount_own_proc() {
  must(::mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC,
               "hidepid=2,subset=pid"),
       "mount /proc");
}

void make_read_only(const char* mount_point) {
  mount_attr attributes{.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID};
  must(::mount_setattr(AT_FDCWD, mount_point, AT_RECURSIVE, &attributes, sizeof attributes),
       "make a mount read-only");
}

}  // namespace gavel::slot
