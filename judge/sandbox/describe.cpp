#include <csignal>
#include <cstring>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/sandbox/sandbox.hpp"

namespace gavel {
namespace {

std::string describe_signal(int number) {
  const char* name = ::sigabbrev_np(number);
  if (name == nullptr) return fmt::format("killed by signal {}", number);
  std::string meaning = lowercase(::sigdescr_np(number));
  if (number == SIGABRT) meaning = "aborted: a failed assertion or an uncaught exception";
  if (number == SIGFPE) meaning = "an arithmetic fault, such as division by zero";
  return fmt::format("killed by SIG{} ({})", name, meaning);
}

}  // namespace

std::string describe_ending(const RunUsage& usage, const RunLimits& limits) {
  const std::string clocks = fmt::format("{} of CPU time, {} on the clock",
                                         format_duration(usage.cpu), format_duration(usage.wall));
  switch (usage.ending) {
    case Ending::Exited:
      return fmt::format("exit code {}", usage.code);
    case Ending::Signalled:
      return describe_signal(usage.code);
    case Ending::CpuLimit:
      return fmt::format("over the time limit of {}: {}", format_duration(limits.cpu), clocks);
    case Ending::WallLimit:
      return fmt::format("over the wall-clock limit of {}: {}", format_duration(limits.wall),
                         clocks);
    case Ending::MemoryLimit:
      return "over the memory limit of " + format_bytes(limits.memory) +
             (usage.refused_memory > 0 ? ": asked for " + format_bytes(usage.refused_memory) : "");
    case Ending::OutputLimit:
      return "over the output limit of " + format_bytes(limits.output);
    case Ending::DiskLimit:
      return fmt::format("over the limit on files: {} in all, or 4096 of them",
                         format_bytes(limits.disk));
    case Ending::TaskLimit:
      return fmt::format("over the limit of {} threads and processes", limits.tasks);
    case Ending::ProcessLimit:
      return fmt::format("over the limit of {} child processes at a time", limits.processes - 1);
    case Ending::Cancelled:
      break;
  }
  return "cancelled";
}

std::string to_string(const Protections& protections) {
  std::string text = "no isolation";
  if (protections.isolation == Isolation::Namespaces) text = "namespaces, seccomp";
  if (protections.isolation == Isolation::Landlock) {
    text = fmt::format("Landlock ABI {}, seccomp", protections.landlock_abi);
  }
  if (protections.cgroup_version > 0)
    text += fmt::format(", cgroup v{}", protections.cgroup_version);
  return text;
}

}  // namespace gavel
