#include "judge/sandbox/slot/supervise.hpp"

#include <algorithm>
#include <csignal>
#include <optional>
#include <utility>

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/slot/census.hpp"
#include "judge/sandbox/slot/child_times.hpp"
#include "judge/sandbox/slot/intercept.hpp"

namespace gavel::slot {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

/// A program overshoots its limits by at most what it can do in this time.
constexpr timespec kSubmissionTick{.tv_nsec = 4'000'000};
constexpr timespec kTrustedTick{.tv_nsec = 10'000'000};
/// A look that comes this long after the last one shows that the machine stood still.
constexpr microseconds kStall{100'000};
/// A run that the machine holds up is given up after this many wall limits, plus the grace.
constexpr int kLongestWallFactor = 10;
constexpr std::chrono::seconds kBusyMachineGrace{30};

/// 0 if the descriptor is not a pipe.
ino_t pipe_behind(int descriptor) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) ? status.st_ino : 0;
}

microseconds duration_of(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + microseconds(time.tv_usec);
}

class Supervisor {
 public:
  Supervisor(const Launch& launch, const std::function<Child()>& start)
      : launch_(launch),
        limits_(launch.limits),
        host_proc_(launch.confinement.host_proc.get()),
        many_processes_(launch.confinement.profile != Profile::Submission),
        is_submission_(is_submission(launch.confinement.profile)),
        output_pipe_(pipe_behind(launch.streams[1])),
        start_(Clock::now()),
        program_(start()) {}

  RunUsage run() {
    const std::optional<Ending> cut_short = watch();
    advance_clock(true);
    // As init, -1 is all of the namespace. Elsewhere no program can leave the process group.
    ::kill(::getpid() == 1 ? -1 : -program_.pid, SIGKILL);
    reap(0);
    usage_.cpu = std::max(usage_.cpu, reaped_cpu_);
    usage_.starved = starved();
    if (cut_short == Ending::WallLimit && !is_past_wall_limit()) {
      throw std::runtime_error("the machine is too busy: a program got almost no time to run");
    }
    if (const std::optional<Ending> limit = cut_short ? cut_short : limit_passed()) {
      usage_.ending = *limit;
    } else if (!usage_.succeeded() && usage_.refused_memory > limits_.memory) {
      usage_.ending = Ending::MemoryLimit;
    }
    return usage_;
  }

 private:
  /// Adds the time since the last look to the wall time. The looks are samples: that time counts
  /// as active if the program is active now. Unlike the kernel's statistics for each thread, this
  /// covers threads that have ended, a cgroup's CPU quota and a suspended machine.
  void advance_clock(bool active) {
    const auto now = std::chrono::duration_cast<microseconds>(Clock::now() - start_);
    const microseconds interval = now - std::exchange(usage_.wall, now);
    if (active || interval > kStall) active_time_ += interval;
  }

  /// Time that a program's unaccounted children take would look like a wait for a core.
  microseconds starved() const {
    if (children_.some_went_unaccounted()) return {};
    return std::max(active_time_ - usage_.cpu, microseconds());
  }
  bool is_past_wall_limit() const { return usage_.wall - starved() > limits_.wall; }

  /// Returns why the program must be stopped, or nothing once it has ended by itself.
  std::optional<Ending> watch() {
    const int listener = launch_.confinement.call_listener.get();
    std::array<pollfd, 3> events{
        {{program_.pidfd.get(), POLLIN, 0}, {channel(), POLLIN, 0}, {listener, POLLIN, 0}}};
    while (true) {
      ::ppoll(events.data(), events.size(), is_submission_ ? &kSubmissionTick : &kTrustedTick,
              nullptr);
      if (events[0].revents != 0) return std::nullopt;
      if (events[1].revents != 0) return Ending::Cancelled;
      if (events[2].revents != 0) {
        usage_.refused_memory =
            std::max(usage_.refused_memory, answer_call(listener, launch_.folders.work()));
      }
      if (const std::optional<Ending> limit = check_running()) return limit;
    }
  }

  std::optional<Ending> check_running() {
    if (many_processes_) reap(WNOHANG);
    const Census census = take_census(host_proc_, many_processes_);
    advance_clock(census.active);
    if (output_pipe_ != 0) pass_on_closed_output(census);
    const bool has_children = many_processes_ && is_submission_;
    usage_.memory =
        std::max(usage_.memory, has_children ? memory_with_children(census) : census.memory);
    // A census can count a child twice as its parent reaps it, so it must pass the limit twice.
    const microseconds cpu = many_processes_ ? reaped_cpu_ + census.cpu : program_cpu();
    usage_.cpu = many_processes_ ? std::min(cpu, std::exchange(previous_cpu_, cpu)) : cpu;
    if (has_children) {
      children_.look(host_proc_, census.processes, cpu);
      usage_.cpu = std::max(usage_.cpu, children_.cpu());
    }

    if (const std::optional<Ending> limit = limit_passed()) return limit;
    if (has_children && census.living > limits_.processes) return Ending::ProcessLimit;
    if (census.tasks > limits_.tasks) return Ending::TaskLimit;
    if (is_past_wall_limit() ||
        usage_.wall > kLongestWallFactor * limits_.wall + kBusyMachineGrace) {
      return Ending::WallLimit;
    }
    return std::nullopt;
  }

  /// Processes share pages after a fork. Counting those once is slow, so it is done only past the
  /// limit. The processes are read one after another, so they must be past it in two looks.
  std::uint64_t memory_with_children(const Census& census) {
    if (census.processes.size() < 2 || census.memory <= limits_.memory) {
      previous_memory_ = 0;
      return census.memory;
    }
    const std::uint64_t memory = unshared_memory(host_proc_, census.processes);
    return std::min(memory, std::exchange(previous_memory_, memory));
  }

  /// The slot and the judge hold the output pipe too, and let go of it when the program has. A
  /// program that is merely ending must not count (group_run.cpp says why), so it has to be seen
  /// waiting twice.
  void pass_on_closed_output(const Census& census) {
    const bool closed =
        !census.active && have_closed_pipe(host_proc_, census.processes, output_pipe_);
    if (!std::exchange(output_seemed_closed_, closed) || !closed) return;
    output_pipe_ = 0;
    ::dup3(STDERR_FILENO, launch_.streams[1], O_CLOEXEC);
    send_message(channel(), {.kind = MessageKind::OutputClosed});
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
  bool is_submission_;
  ino_t output_pipe_;  ///< 0 once the program has closed it, or if its output is a file.
  Clock::time_point start_;
  Child program_;
  RunUsage usage_;
  ChildTimes children_;
  microseconds reaped_cpu_{};
  microseconds previous_cpu_{};
  std::uint64_t previous_memory_ = 0;
  microseconds active_time_{};
  bool output_seemed_closed_ = false;
};

}  // namespace

RunUsage supervise(const Launch& launch) {
  return supervise(launch, [&] { return start_program(launch); });
}

RunUsage supervise(const Launch& launch, const std::function<Child()>& start) {
  return Supervisor(launch, start).run();
}

}  // namespace gavel::slot
