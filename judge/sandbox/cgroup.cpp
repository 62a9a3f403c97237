#include "judge/sandbox/cgroup.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr const char* kCgroupMount = "/sys/fs/cgroup";
/// The limit is rewritten only when it is off by more than this.
constexpr Bytes kLimitSlack = 32 * kMiB;
constexpr std::chrono::seconds kLongestWaitForExits(5);

bool write_control(const fs::path& file, std::string_view text) {
  const UniqueFd control(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
  return control && ::write(control.get(), text.data(), text.size()) >= 0;
}

std::vector<std::string> control_words(const fs::path& file) {
  if (::access(file.c_str(), R_OK) != 0) return {};
  return split_words(read_file(file));
}

bool lists(const fs::path& file, const std::string& word) {
  return std::ranges::count(control_words(file), word) > 0;
}

std::int64_t counter(const fs::path& file, const std::string& name) {
  const std::vector<std::string> words = control_words(file);
  const auto found = std::ranges::find(words, name);
  return words.end() - found < 2 ? 0 : parse_integer(found[1]).value_or(0);
}

/// On failure `errno` is ENOENT if the cgroup is gone, and EWOULDBLOCK if it is locked already.
UniqueFd try_lock(const fs::path& cgroup) {
  UniqueFd folder(::open(cgroup.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const bool locked = folder && ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 &&
                      ::faccessat(folder.get(), "cgroup.procs", F_OK, 0) == 0;
  return locked ? std::move(folder) : UniqueFd();
}

/// The cgroup that this process was started in.
class OwnCgroup {
 public:
  OwnCgroup() {
    for (const std::string& line : split(read_file("/proc/self/cgroup"), '\n')) {
      const std::vector<std::string> fields = split(line, ':');
      if (fields.size() < 3) continue;
      const std::string name = line.substr(fields[0].size() + fields[1].size() + 2);
      if (fields[1] == "memory") {
        path = kCgroupMount + ("/memory" + name);
        support.version = 1;
      } else if (fields[0] == "0" && support.version == 0) {
        path = kCgroupMount + name;
        support.version = 2;
      }
    }
    home = path;
    support.why_not = claim();
    if (!support.why_not.empty()) support.version = 0;
  }

  /// Never destroyed, since a static sandbox may outlive it.
  static OwnCgroup& instance() {
    static auto* const own = new OwnCgroup;
    return *own;
  }

  CgroupSupport support;
  fs::path path;
  fs::path home;  ///< Where this process is now.

 private:
  /// Returns why it cannot be used, if so.
  std::string claim() {
    const std::string self = std::to_string(::getpid());
    if (!lists(path / "cgroup.procs", self)) return "no memory cgroup is mounted for this process";
    if (::access(path.c_str(), W_OK) != 0) return "this process's cgroup is not delegated to it";
    remove_leftovers();
    if (support.version == 1 || lists(path / "cgroup.subtree_control", "memory")) return "";
    if (!lists(path / "cgroup.controllers", "memory")) return "the memory controller is off";
    if (control_words(path / "cgroup.procs").size() > 1) {
      return "this process shares its cgroup with others";
    }
    home = path / ("gavel-" + self + "-judge");
    if (::mkdir(home.c_str(), 0755) != 0 || !write_control(home / "cgroup.procs", "0") ||
        !write_control(path / "cgroup.subtree_control", "+memory")) {
      move_back();
      return "the memory controller cannot be enabled";
    }
    std::atexit([] { instance().move_back(); });
    return "";
  }

  void move_back() const {
    write_control(path / "cgroup.subtree_control", "-memory");
    write_control(path / "cgroup.procs", "0");
    ::rmdir(home.c_str());
  }

  /// Removes the cgroups of a Gavel that was killed together with its slots. The lock shows an
  /// owner in another PID namespace, and the process id shows one of a release that takes no lock.
  void remove_leftovers() const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
      const std::vector<std::string> parts = split(entry.path().filename().string(), '-');
      if (parts.size() != 3 || parts[0] != "gavel") continue;
      const std::int64_t pid = parse_integer(parts[1]).value_or(0);
      if (pid <= 0 || ::kill(static_cast<pid_t>(pid), 0) == 0 || errno != ESRCH) continue;
      if (const UniqueFd lock = try_lock(entry.path())) ::rmdir(entry.path().c_str());
    }
  }
};

bool is_version_1() { return cgroup_support().version == 1; }

UniqueFd open_control(const fs::path& file, int flags) {
  UniqueFd control(::open(file.c_str(), flags | O_CLOEXEC));
  if (!control) throw_errno("open " + file.string());
  return control;
}

}  // namespace

const CgroupSupport& cgroup_support() { return OwnCgroup::instance().support; }

SlotCgroup::SlotCgroup() {
  static std::atomic<int> serial = 0;
  // A Gavel in another PID namespace may have the name, or remove the cgroup before it is locked.
  while (!lock_) {
    path_ = OwnCgroup::instance().path / fmt::format("gavel-{}-{}", ::getpid(), ++serial);
    if (::mkdir(path_.c_str(), 0755) != 0) {
      if (errno == EEXIST) continue;
      throw_errno("create the cgroup " + path_.string());
    }
    lock_ = try_lock(path_);
    if (!lock_ && errno != ENOENT && errno != EWOULDBLOCK) {
      throw_errno("lock the cgroup " + path_.string());
    }
  }
  write_control(path_ / (is_version_1() ? "memory.swappiness" : "memory.swap.max"), "0");
  usage_ =
      open_control(path_ / (is_version_1() ? "memory.usage_in_bytes" : "memory.current"), O_RDONLY);
}

SlotCgroup::~SlotCgroup() {
  // If the kernel killed the slot, its program may still be giving back memory.
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitForExits;
  while (::rmdir(path_.c_str()) != 0 && errno == EBUSY &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::array<UniqueFd, 3> SlotCgroup::handles() const {
  // Moving a thread, which only version 1 can do, avoids a lock that can take 10 ms.
  const char* members = is_version_1() ? "tasks" : "cgroup.procs";
  return {open_control(path_ / members, O_WRONLY),
          open_control(OwnCgroup::instance().home / members, O_WRONLY),
          open_control(path_.parent_path(), O_PATH)};
}

void SlotCgroup::allow(Bytes room) {
  // Earlier runs' outputs count against the cgroup for as long as the judge holds them.
  std::array<char, 32> text{};
  if (::pread(usage_.get(), text.data(), text.size() - 1, 0) < 0) throw_errno("read a cgroup");
  const Bytes needed = std::strtoull(text.data(), nullptr, 10) + room;
  if (limit_ >= needed + kLimitSlack && limit_ <= needed + 3 * kLimitSlack) return;
  limit_ = needed + 2 * kLimitSlack;
  if (!write_control(path_ / (is_version_1() ? "memory.limit_in_bytes" : "memory.max"),
                     std::to_string(limit_))) {
    throw_errno("limit the cgroup " + path_.string());
  }
}

bool SlotCgroup::killed_at_limit() {
  const fs::path events = path_ / (is_version_1() ? "memory.oom_control" : "memory.events");
  const std::int64_t kills = counter(events, "oom_kill");
  // Version 1 counts every time that the limit was reached, even if page cache then made room.
  const std::vector<std::string> failures = control_words(path_ / "memory.failcnt");
  const std::int64_t hits =
      failures.empty() ? counter(events, "oom") : parse_integer(failures[0]).value_or(0);
  const bool reached_limit = hits > std::exchange(limit_hits_, hits);
  if (kills <= std::exchange(kills_, kills)) return false;
  if (!reached_limit) {
    throw HostError("the machine ran out of memory, and the kernel killed a run");
  }
  return true;
}

}  // namespace gavel
