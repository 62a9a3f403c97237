#include "judge/sandbox/host_limits.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <latch>

#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/unique_fd.hpp"

namespace gavel {
namespace {

/// Enough for any built-in language's compiler or runtime to start.
constexpr int kMostThreadsNeeded = 32;
constexpr Bytes kLeastDiskRoom = 16 * kMiB;

constexpr const char* kMakeRoom =
    ", where programs work\n  Make room, or set TMPDIR to a folder on another disk.";

std::string temporary_folder_of(const fs::path& work) { return work.parent_path().parent_path(); }

rlim_t hard_limit(__rlimit_resource resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return limit.rlim_max;
}

bool reports_any(const RunResult& run, std::initializer_list<std::string_view> phrases) {
  // Some compilers write their errors to stdout.
  const std::string said = run.error_output.read(64 * kKiB) + run.output.read(4 * kKiB);
  return std::ranges::any_of(
      phrases, [&](std::string_view phrase) { return said.find(phrase) != std::string::npos; });
}

bool has_crashed(const RunResult& run) {
  return run.ending == Ending::Signalled || (run.ending == Ending::Exited && run.code != 0);
}

bool ended_by(const RunResult& run, int signal) {
  return run.ending == Ending::Signalled && run.code == signal;
}

[[noreturn]] void blame_ulimit(char option, const std::string& allowed) {
  throw HostError(fmt::format(
      "a program failed, perhaps because this machine allows it only {}\n  Raise the hard limit "
      "(ulimit -H{}) that Gavel is started with.",
      allowed, option));
}

/// How many of `wanted` further threads this process can have at once.
int startable_threads(int wanted) {
  std::latch counted(1);
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kMiB);
  auto wait = [](void* latch) -> void* {
    static_cast<std::latch*>(latch)->wait();
    return nullptr;
  };
  std::vector<pthread_t> threads;
  threads.reserve(wanted);
  for (pthread_t thread{}; std::ssize(threads) < wanted &&
                           ::pthread_create(&thread, &attributes, wait, &counted) == 0;) {
    threads.push_back(thread);
  }
  counted.count_down();
  for (const pthread_t thread : threads) ::pthread_join(thread, nullptr);
  ::pthread_attr_destroy(&attributes);
  return static_cast<int>(threads.size());
}

bool reports_no_thread(const RunResult& run) {
  return reports_any(run, {"esource temporarily unavailable", "native thread", "start thread",
                           "start new thread", "create new OS thread"});
}

/// Unlike a full heap, which a runtime reports as the program's own fault.
bool reports_refused_memory(const RunResult& run) {
  return reports_any(
      run, {"annot allocate", "ould not allocate", "ould not reserve", "ailed to reserve",
            "ailed to map", "insufficient memory", "virtual memory", "out of memory allocating",
            "memory allocation of", "bad_alloc", "\nMemoryError"});
}

void check_memory_room(const RunLimits& limits, const RunResult& run) {
  const bool complained = reports_refused_memory(run) || reports_no_thread(run);
  const bool was_silent = run.error_output.size() == 0;
  for (const auto& [resource, option] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
    // The memory limit is on resident pages, and programs reserve far more than they touch.
    const rlim_t most = hard_limit(resource);
    if (most != RLIM_INFINITY && (complained || (was_silent && most < 2 * limits.memory))) {
      blame_ulimit(option, format_bytes(most) + " of address space");
    }
  }
  if (const rlim_t stack = hard_limit(RLIMIT_STACK); stack != RLIM_INFINITY) {
    const bool overflowed = stack < limits.memory && ended_by(run, SIGSEGV) && run.memory >= stack;
    if (overflowed || reports_any(run, {"not allowed to raise maximum limit"})) {
      blame_ulimit('s', format_bytes(stack) + " of stack");
    }
  }
  if (run.refused_memory > 0) {
    throw HostError("a program asked for " + format_bytes(run.refused_memory) +
                    ", which its limit allows but this machine does not have");
  }
  if (!complained && !was_silent) return;
  // This fails only where overcommitting is turned off and other programs have taken it all.
  const Bytes size = std::min(limits.memory, machine_memory() / 4);
  void* room = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw_errno("reserve " + format_bytes(size) + " for a program");
  ::munmap(room, size);
}

/// The free space of a disk does not show a user's quota, so this tries to take some.
void check_quota(const fs::path& work, Bytes size) {
  const UniqueFd file(::open(work.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600));
  if ((file ? ::posix_fallocate(file.get(), 0, static_cast<off_t>(size)) : errno) != EDQUOT) return;
  throw HostError("the disk quota is used up in " + temporary_folder_of(work) + kMakeRoom);
}

}  // namespace

void check_host_limits(const RunLimits& limits, const RunResult& run) {
  // A program may wait for ever for a thread that it could not start.
  if (has_crashed(run) || run.ending == Ending::WallLimit) check_room_for_threads(limits);
  if (!has_crashed(run)) return;
  check_memory_room(limits, run);
  if (const rlim_t seconds = hard_limit(RLIMIT_CPU);
      to_seconds(run.cpu) > 0.9 * static_cast<double>(seconds)) {
    blame_ulimit('t', fmt::format("{} s of CPU time", seconds));
  }
  if (const rlim_t size = hard_limit(RLIMIT_FSIZE);
      size <= std::max(limits.output, limits.disk) &&
      (ended_by(run, SIGXFSZ) || reports_any(run, {"File size limit", "ile too large"}))) {
    blame_ulimit('f', "files of " + format_bytes(size));
  }
}

void check_room_for_threads(const RunLimits& limits) {
  const int needed = std::min(limits.tasks, kMostThreadsNeeded);
  // Root ignores this limit, so the trial below misses it. Root's programs run as other users.
  if (const rlim_t most = hard_limit(RLIMIT_NPROC); most < static_cast<rlim_t>(needed)) {
    blame_ulimit('u', fmt::format("{} processes and threads", most));
  }
  using Clock = std::chrono::steady_clock;
  static std::atomic<Clock::time_point> trusted_until;
  if (Clock::now() < trusted_until.load()) return;
  if (const int started = startable_threads(needed); started < needed) {
    throw HostError(fmt::format(
        "a program failed, perhaps because this machine has room for only {} more processes and "
        "threads\n  Raise 'ulimit -u', or the pids limit of Gavel's container or service.",
        started));
  }
  trusted_until = Clock::now() + std::chrono::seconds(1);
}

void check_disk_room(const fs::path& work, const RunLimits& limits, const RunResult& run) {
  struct statvfs disk{};
  // A slot that has failed has removed its working folder.
  if (run.ending == Ending::DiskLimit || ::statvfs(temporary_folder_of(work).c_str(), &disk) != 0)
    return;
  const Bytes room = disk.f_files > 0 && disk.f_favail == 0 ? 0 : disk.f_bavail * disk.f_frsize;
  if (has_crashed(run) && reports_any(run, {"isk quota exceeded"})) {
    check_quota(work, std::min(limits.disk, kLeastDiskRoom));
  }
  // A compiler deletes a file that it could not finish, so the disk need not be full any more.
  const bool ran_out =
      room < limits.disk && has_crashed(run) && reports_any(run, {"o space left on device"});
  if (room >= std::min(limits.disk, kLeastDiskRoom) && !ran_out) return;
  throw HostError("there is only " + format_bytes(room) + " free in " + temporary_folder_of(work) +
                  kMakeRoom);
}

bool may_be_passing_trouble(const RunResult& run) {
  if (!has_crashed(run)) return false;
  return std::ranges::any_of(std::array{SIGKILL, SIGTERM, SIGHUP, SIGINT},
                             [&](int signal) { return ended_by(run, signal); }) ||
         reports_no_thread(run) || reports_refused_memory(run) ||
         reports_any(run, {"Killed", "Terminated", "o space left on device", "open files in system",
                           "nput/output error", "pthread_getattr_np failed"});
}

std::int64_t out_of_memory_kills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  std::int64_t count = 0;
  while (counters >> name >> count) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

}  // namespace gavel
