#include "judge/sandbox/slot/census.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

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

/// As folders of /proc.
std::vector<std::string> threads_of(int proc, const std::string& pid) {
  std::vector<std::string> threads;
  const int tasks = ::openat(proc, (pid + "/task").c_str(), O_RDONLY | O_CLOEXEC);
  DIR* folder = tasks < 0 ? nullptr : ::fdopendir(tasks);
  if (folder == nullptr) return threads;
  while (const dirent* entry = ::readdir(folder)) {
    if (entry->d_name[0] != '.') threads.push_back(pid + "/task/" + entry->d_name);
  }
  ::closedir(folder);
  return threads;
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

std::chrono::microseconds starvation_of(int proc, const std::string& thread) {
  const std::string schedstat = read_proc_file(proc, thread + "/schedstat");
  return std::chrono::microseconds(number_after(schedstat, " ") / 1000);
}

}  // namespace

Census take_census(int host_proc, bool many_processes, bool with_starvation) {
  Census census;
  std::vector<std::string> pids = words_of(read_proc_file(host_proc, "thread-self/children"));
  for (std::size_t i = 0; i < std::min(pids.size(), kMostProcesses); ++i) {
    const std::string pid = pids[i];
    const std::string status = read_proc_file(host_proc, pid + "/status");
    census.memory += memory_of(host_proc, pid, status);
    census.tasks += static_cast<int>(number_after(status, "\nThreads:"));
    if (many_processes) census.cpu += cpu_of(host_proc, pid);
    if (!many_processes && !with_starvation) continue;
    for (const std::string& thread : threads_of(host_proc, pid)) {
      if (with_starvation) census.starved += starvation_of(host_proc, thread);
      if (!many_processes) continue;
      for (std::string& child : words_of(read_proc_file(host_proc, thread + "/children"))) {
        pids.push_back(std::move(child));
      }
    }
  }
  return census;
}

}  // namespace gavel::slot
