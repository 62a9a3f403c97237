#include "judge/sandbox/slot/supervise.hpp"

#include <algorithm>
#include <csignal>
#include <optional>

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "judge/sandbox/slot/census.hpp"
#include "judge/sandbox/slot/filters.hpp"

namespace gavel::slot {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

/// A program overshoots its limits by at most what it can do in this time.
constexpr timespec kSubmissionTick{.tv_nsec = 4'000'000};
constexpr timespec kTrustedTick{.tv_nsec = 10'000'000};
/// Too short for a wait to matter to any limit.
constexpr microseconds kShortRun{100'000};
/// Waiting for a core extends the wall limit, but to no more than this many times its length.
constexpr int kLongestWallFactor = 10;

microseconds duration_of(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + microseconds(time.tv_usec);
}

class Supervisor {
 public:
  explicit Supervisor(const Launch& launch)
      : launch_(launch),
        limits_(launch.limits),
        host_proc_(launch.confinement.host_proc.get()),
        many_processes_(launch.confinement.profile != Profile::Submission),
        start_(Clock::now()),
        program_(start_program(launch)) {}

  RunUsage run() {
    const std::optional<Ending> cut_short = watch();
    usage_.wall = elapsed();
    if (usage_.wall > kShortRun) {
      usage_.starved =
          std::max(usage_.starved, take_census(host_proc_, many_processes_, true).starved);
    }
    // As init, -1 is all of the namespace. Elsewhere no program can leave the process group.
    ::kill(::getpid() == 1 ? -1 : -program_.pid, SIGKILL);
    reap(0);
    usage_.cpu = std::max(usage_.cpu, reaped_cpu_);
    if (const std::optional<Ending> limit = cut_short ? cut_short : limit_passed()) {
      usage_.ending = *limit;
    } else if (!usage_.succeeded() && usage_.refused_memory > limits_.memory) {
      usage_.ending = Ending::MemoryLimit;
    }
    return usage_;
  }

 private:
  microseconds elapsed() const {
    return std::chrono::duration_cast<microseconds>(Clock::now() - start_);
  }

  /// Returns why the program must be stopped, or nothing once it has ended by itself.
  std::optional<Ending> watch() {
    const int listener = launch_.confinement.allocation_listener.get();
    std::array<pollfd, 3> events{
        {{program_.pidfd.get(), POLLIN, 0}, {kChannel, POLLIN, 0}, {listener, POLLIN, 0}}};
    while (true) {
      ::ppoll(events.data(), events.size(), many_processes_ ? &kTrustedTick : &kSubmissionTick,
              nullptr);
      if (events[0].revents != 0) return std::nullopt;
      if (events[1].revents != 0) return Ending::Cancelled;
      if (events[2].revents != 0) {
        usage_.refused_memory = std::max(usage_.refused_memory, refuse_allocation(listener));
      }
      if (const std::optional<Ending> limit = check_running()) return limit;
    }
  }

  std::optional<Ending> check_running() {
    if (many_processes_) reap(WNOHANG);
    const microseconds wall = elapsed();
    const bool late = wall > limits_.wall + usage_.starved;
    const Census census = take_census(host_proc_, many_processes_, late);
    usage_.memory = std::max(usage_.memory, census.memory);
    usage_.starved = std::max(usage_.starved, census.starved);
    // A census can count a child twice as its parent reaps it, so it must pass the limit twice.
    const microseconds cpu = many_processes_ ? reaped_cpu_ + census.cpu : program_cpu();
    usage_.cpu = many_processes_ ? std::min(cpu, std::exchange(previous_cpu_, cpu)) : cpu;

    if (const std::optional<Ending> limit = limit_passed()) return limit;
    if (census.tasks > limits_.tasks) return Ending::TaskLimit;
    if (wall > limits_.wall + usage_.starved || wall > kLongestWallFactor * limits_.wall) {
      return Ending::WallLimit;
    }
    return std::nullopt;
  }

  std::optional<Ending> limit_passed() const {
    if (usage_.memory > limits_.memory) return Ending::MemoryLimit;
    if (output_size() > limits_.output) return Ending::OutputLimit;
    if (launch_.folders.work_is_overfull()) return Ending::DiskLimit;
    if (usage_.cpu > limits_.cpu) return Ending::CpuLimit;
    return std::nullopt;
  }

  microseconds program_cpu() const {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(program_.pid, &clock) == 0) ::clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + microseconds(time.tv_nsec / 1000);
  }

  std::uint64_t output_size() const {
    std::uint64_t total = 0;
    for (const int stream : {launch_.streams[1], launch_.streams[2]}) {
      struct stat status{};
      if (::fstat(stream, &status) == 0) total += status.st_size;
    }
    return total;
  }

  /// Orphans come to us too: we are init, or a subreaper.
  void reap(int options) {
    int status = 0;
    rusage used{};
    for (pid_t pid = 0; (pid = ::wait4(-1, &status, options | __WALL, &used)) > 0;) {
      reaped_cpu_ += duration_of(used.ru_utime) + duration_of(used.ru_stime);
      usage_.memory = std::max<std::uint64_t>(usage_.memory, used.ru_maxrss * 1024);
      if (pid != program_.pid) continue;
      usage_.ending = WIFEXITED(status) ? Ending::Exited : Ending::Signalled;
      usage_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    }
  }

  const Launch& launch_;
  const RunLimits& limits_;
  int host_proc_;
  bool many_processes_;
  Clock::time_point start_;
  Child program_;
  RunUsage usage_;
  microseconds reaped_cpu_{};
  microseconds previous_cpu_{};
};

}  // namespace

RunUsage supervise(const Launch& launch) { return Supervisor(launch).run(); }

}  // namespace gavel::slot
