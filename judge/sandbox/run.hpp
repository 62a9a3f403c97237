#pragma once

#include <chrono>
#include <cstdint>

#include <sys/sysinfo.h>

// Plain data that the judge and the slot process share.
namespace gavel {

/// How many pipe ends a program may have besides its stdin and stdout.
inline constexpr std::size_t kMostFurtherPipes = 32;

enum class Isolation : std::uint8_t { Namespaces, Landlock, None };

/// What a program may do. A slot serves one profile for all its life.
enum class Profile : std::uint8_t {
  Submission,  ///< Threads, but no second process.
  Compiler,
  Jury,
  ForkingSubmission,  ///< Up to `RunLimits::processes`.
};

/// Every limit is a real one: zero never means unlimited.
struct RunLimits {
  std::chrono::microseconds cpu{1'000'000};  ///< Summed over threads and processes.
  std::chrono::microseconds wall{3'000'000};
  std::uint64_t memory = 256 << 20;  ///< Resident bytes, summed over processes.
  std::uint64_t output = 8 << 20;    ///< Stdout and stderr together.
  std::uint64_t disk = 8 << 20;      ///< What it may add to its working folder.
  int tasks = 64;                    ///< Threads and processes.
  int processes = 1;                 ///< At a time, under `Profile::ForkingSubmission`.
};

/// How a run ended. A limit that was passed outranks the exit code or the signal.
enum class Ending : std::uint8_t {
  Exited,
  Signalled,
  CpuLimit,
  WallLimit,
  MemoryLimit,
  OutputLimit,
  DiskLimit,
  TaskLimit,
  ProcessLimit,
  Cancelled,
};

struct RunUsage {
  Ending ending = Ending::Exited;
  int code = 0;  ///< The exit code, or the signal.
  std::chrono::microseconds cpu{};
  std::chrono::microseconds wall{};
  std::chrono::microseconds starved{};  ///< Time spent waiting for a core or for the disk.
  std::uint64_t memory = 0;
  /// The size of an allocation that was refused for being larger than the machine; else 0.
  std::uint64_t refused_memory = 0;
  bool forked = false;  ///< It was forked from an interpreter that had started already.

  bool succeeded() const { return ending == Ending::Exited && code == 0; }
};

/// RAM and swap together. The kernel refuses any single allocation that is larger.
inline std::uint64_t machine_memory() {
  struct sysinfo machine{};
  ::sysinfo(&machine);
  return (machine.totalram + machine.totalswap) * machine.mem_unit;
}

}  // namespace gavel
