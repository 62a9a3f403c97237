#include "judge/sandbox/slot/census.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include <dirent.h>

namespace gavel::slot {
namespace {

/// Bounds the work of one census; a run with more processes is far past its limit anyway.
constexpr std::size_t kMostProcesses = 2000;

std::uint64_t number_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoull(text.c_str() + at + label.size(), nullptr, 10);
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" \n"), text.size() - 1);
    if (end > 0) words.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return words;
}

/// The entries of a folder of /proc, each with the folder's path. Absent if it cannot be read.
std::optional<std::vector<std::string>> entries_of(int proc, const std::string& path) {
  const int descriptor = ::openat(proc, path.c_str(), O_RDONLY | O_CLOEXEC);
  DIR* folder = descriptor < 0 ? nullptr : ::fdopendir(descriptor);
  if (folder == nullptr) return std::nullopt;
  std::vector<std::string> entries;
  while (const dirent* entry = ::readdir(folder)) {
    if (entry->d_name[0] != '.') entries.push_back(path + '/' + entry->d_name);
  }
  ::closedir(folder);
  return entries;
}

std::vector<std::string> threads_of(int proc, const std::string& pid) {
  return entries_of(proc, pid + "/task").value_or(std::vector<std::string>());
}

/// The letter of proc_pid_stat(5): R for runnable, D for waiting for the disk, Z for ended.
char state_of(int proc, const std::string& thread) {
  const std::string stat = read_proc_file(proc, thread + "/stat");
  const std::size_t name_end = stat.rfind(')');
  return name_end == std::string::npos || name_end + 2 >= stat.size() ? 'Z' : stat[name_end + 2];
}

bool is_active(int proc, const std::string& thread) {
  const char state = state_of(proc, thread);
  return state == 'R' || state == 'D';
}

/// The labels hold a line feed, which the program's name in the same file cannot.
std::uint64_t memory_in(const std::string& status) {
  return 1024 * (number_after(status, "\nVmRSS:") + number_after(status, "\nVmSwap:") +
                 number_after(status, "\nVmPTE:"));
}

std::uint64_t memory_of(int proc, const std::string& pid, const std::string& status) {
  if (const std::uint64_t memory = memory_in(status)) return memory;
  // The main thread shows nothing once it has exited, though others live on.
  for (const std::string& thread : threads_of(proc, pid)) {
    if (const std::uint64_t memory = memory_in(read_proc_file(proc, thread + "/status"))) {
      return memory;
    }
  }
  return 0;
}

std::chrono::microseconds cpu_of(int proc, const std::string& pid) {
  const std::string stat = read_proc_file(proc, pid + "/stat");
  const std::vector<std::string> fields = words_of(stat.substr(stat.rfind(')') + 1));
  std::int64_t ticks = 0;
  // After the name: utime, stime, cutime and cstime.
  for (std::size_t i = 11; i < 15 && i < fields.size(); ++i) ticks += std::stoll(fields[i]);
  return std::chrono::microseconds(ticks * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

}  // namespace

Census take_census(int host_proc, bool many_processes) {
  Census census{.processes = words_of(read_proc_file(host_proc, "thread-self/children"))};
  std::vector<std::string>& pids = census.processes;
  for (std::size_t i = 0; i < std::min(pids.size(), kMostProcesses); ++i) {
    const std::string pid = pids[i];
    const std::string status = read_proc_file(host_proc, pid + "/status");
    const std::uint64_t memory = memory_of(host_proc, pid, status);
    census.memory += memory;
    census.living += memory > 0 ? 1 : 0;
    census.tasks += static_cast<int>(number_after(status, "\nThreads:"));
    census.active = census.active || status.find("\nState:\tR") != std::string::npos;
    if (many_processes) census.cpu += cpu_of(host_proc, pid);
    if (!many_processes && census.active) continue;
    for (const std::string& thread : threads_of(host_proc, pid)) {
      census.active = census.active || is_active(host_proc, thread);
      if (!many_processes) continue;
      for (std::string& child : words_of(read_proc_file(host_proc, thread + "/children"))) {
        pids.push_back(std::move(child));
      }
    }
  }
  return census;
}

std::uint64_t unshared_memory(int host_proc, const std::vector<std::string>& processes) {
  std::uint64_t total = 0;
  // After vfork() the child shows its parent's very memory, and the parent waits in state D.
  std::vector<std::string> lent;
  for (const std::string& pid : processes) {
    const std::string shares = read_proc_file(host_proc, pid + "/smaps_rollup");
    const std::string status = read_proc_file(host_proc, pid + "/status");
    if (shares.empty()) {
      total += memory_of(host_proc, pid, status);
    } else if (const auto lender = std::ranges::find(lent, shares); lender != lent.end()) {
      lent.erase(lender);
    } else {
      total += 1024 * (number_after(shares, "\nPss:") + number_after(shares, "\nSwapPss:") +
                       number_after(status, "\nVmPTE:"));
      for (const std::string& thread : threads_of(host_proc, pid)) {
        if (state_of(host_proc, thread) == 'D') lent.push_back(shares);
      }
    }
  }
  return total;
}

std::chrono::microseconds running_time(int host_proc, const std::string& process) {
  std::uint64_t nanoseconds = 0;
  for (const std::string& thread : threads_of(host_proc, process)) {
    nanoseconds += number_after(read_proc_file(host_proc, thread + "/schedstat"), "");
  }
  return std::chrono::microseconds(nanoseconds / 1000);
}

bool have_closed_pipe(int host_proc, const std::vector<std::string>& processes, ino_t pipe) {
  const std::string wanted = "pipe:[" + std::to_string(pipe) + "]";
  auto is_the_pipe = [&](const std::string& link) {
    std::array<char, 64> target{};
    return ::readlinkat(host_proc, link.c_str(), target.data(), target.size() - 1) > 0 &&
           wanted == target.data();
  };
  bool any_alive = false;
  for (const std::string& pid : processes) {
    if (is_the_pipe(pid + "/fd/1")) return false;
    // A main thread that has ended shows no descriptors, though other threads still use them.
    for (const std::string& thread : threads_of(host_proc, pid)) {
      if (state_of(host_proc, thread) == 'Z') continue;
      const auto links = entries_of(host_proc, thread + "/fd");
      if (!links || std::ranges::any_of(*links, is_the_pipe)) return false;
      any_alive = true;
      break;
    }
  }
  return any_alive;
}

}  // namespace gavel::slot
