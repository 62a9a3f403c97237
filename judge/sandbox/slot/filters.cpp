#include "judge/sandbox/slot/filters.hpp"

#include <initializer_list>

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

namespace gavel::slot {
namespace {

// Every other call fails with ENOSYS, which runtimes take for an older kernel. So there are no
// sockets, System V IPC, message queues, keyrings, io_uring, memfd, ptrace, xattrs or clone3, and
// no call that a later kernel adds.
constexpr std::string_view kAllowedCalls =
    // Memory.
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier "
    // Descriptors.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
    "close_range dup dup2 dup3 fcntl flock pipe pipe2 sendfile copy_file_range splice fadvise64 "
    "fsync fdatasync ftruncate fallocate poll ppoll select pselect6 epoll_create epoll_create1 "
    "epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime "
    "timerfd_gettime signalfd4 sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt "
    // Files.
    "open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat "
    "faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir "
    "unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat umask chmod fchmod "
    "fchmodat utime utimes utimensat "
    // Processes and threads.
    "clone fork vfork execve exit exit_group wait4 waitid futex futex_waitv set_tid_address "
    "set_robust_list rseq arch_prctl prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_min sched_get_priority_max getpriority getcpu getpid "
    "getppid gettid getpgid getpgrp getsid setpgid getuid geteuid getgid getegid getresuid "
    "getresgid getgroups capget getrlimit setrlimit prlimit64 getrusage uname sysinfo getrandom "
    // Signals and time.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending "
    "sigaltstack restart_syscall kill tkill tgkill pause alarm setitimer getitimer timer_create "
    "timer_settime timer_gettime timer_getoverrun timer_delete nanosleep clock_nanosleep "
    "clock_gettime clock_getres gettimeofday time times "
    // The slot's own work.
    "mount umount2 mount_setattr setresuid setresgid setgroups capset pidfd_open seccomp "
    "landlock_create_ruleset landlock_add_rule landlock_restrict_self ";

scmp_arg_cmp has_bits(unsigned argument, std::uint64_t mask, std::uint64_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

/// The kernel ignores the upper half of an int argument, so the filter must too.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) {
  return has_bits(argument, 0xffff'ffff, value);
}

scmp_arg_cmp differs(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise)) {
    // Another architecture's calls have other numbers, and would slip past every rule.
    check(seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  }
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { seccomp_release(context_); }

  /// Each of `names` is followed by a space. Calls that this architecture lacks are skipped.
  void add(std::uint32_t action, std::string_view names,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (std::size_t end = 0; (end = names.find(' ')) != std::string_view::npos;) {
      const int call = seccomp_syscall_resolve_name(std::string(names.substr(0, end)).c_str());
      names.remove_prefix(end + 1);
      if (call < 0) continue;
      check(seccomp_rule_add_array(context_, action, call, conditions.size(), conditions.begin()));
    }
  }

  void deny(std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    add(SCMP_ACT_ERRNO(EPERM), names, conditions);
  }

  bool try_install() { return seccomp_load(context_) == 0; }
  void install() { check(seccomp_load(context_)); }
  int listener() const { return seccomp_notify_fd(context_); }

 private:
  static void check(int status) {
    errno = -status;
    must(status, "install a seccomp filter");
  }

  scmp_filter_ctx context_;
};

void install_allowed_calls(const Confinement& confinement) {
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));
  filter.add(SCMP_ACT_ALLOW, kAllowedCalls);
  // These report success and do nothing. Mono aborts if it cannot set a thread's priority.
  filter.add(SCMP_ACT_ERRNO(0), "sched_setscheduler sched_setparam sched_setaffinity setpriority ");
  filter.add(SCMP_ACT_ALLOW, "sendmsg ", {equals(0, channel())});
  if (confinement.forks) {
    filter.add(SCMP_ACT_ALLOW, "sendmsg ", {equals(0, fork_channel())});
    for (const int kind : {CLONE_NEWPID, CLONE_NEWNS}) {
      filter.add(SCMP_ACT_ALLOW, "setns ", {equals(1, kind)});
    }
  }
  // A datagram socket could be aimed at an address.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.add(SCMP_ACT_ALLOW, "socketpair ", {equals(0, AF_UNIX), has_bits(1, 0xf, type)});
  }
  for (const std::uint32_t request : std::initializer_list<std::uint32_t>{
           TCGETS, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
           SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD}) {
    filter.add(SCMP_ACT_ALLOW, "ioctl ", {equals(1, request)});
  }
  filter.install();
}

void install_denied_arguments(const Confinement& confinement) {
  Filter filter(SCMP_ACT_ALLOW);
  filter.deny("clone ", {has_bits(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  filter.deny("prlimit64 ", {differs(0, 0)});
  for (const int command : {F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ}) {
    filter.deny("fcntl ", {equals(1, command)});
  }
  if (is_submission(confinement.profile)) {
    constexpr int kSharedAnonymous = MAP_SHARED | MAP_ANONYMOUS;
    filter.deny("mmap ", {has_bits(3, kSharedAnonymous, kSharedAnonymous)});
    if (confinement.profile == Profile::Submission &&
        confinement.isolation == Isolation::Namespaces) {
      // The slot starts its processes in a new namespace, which takes a capability.
      filter.deny("fork vfork ");
      filter.deny("clone ", {has_bits(0, CLONE_THREAD | CLONE_NEWPID | CLONE_NEWUTS, 0)});
    }
  }
  filter.install();
}

/// Hands two kinds of call to the supervisor (intercept.hpp). Fails where an outer sandbox has the
/// one listener that a process may have.
UniqueFd listen_for_calls(Isolation isolation) {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_NOTIFY, "mmap ",
             {{1, SCMP_CMP_GT, machine_memory(), 0},
              has_bits(2, PROT_WRITE, PROT_WRITE),
              has_bits(3, MAP_NORESERVE, 0)});
  if (isolation == Isolation::Landlock) {
    filter.add(SCMP_ACT_NOTIFY, "openat ", {has_bits(2, O_TMPFILE, O_TMPFILE)});
  }
  return UniqueFd(filter.try_install() ? filter.listener() : -1);
}

}  // namespace

void install_slot_filters(Confinement& confinement) {
  if (seccomp_api_get() >= 5) confinement.call_listener = listen_for_calls(confinement.isolation);
  install_denied_arguments(confinement);
  install_allowed_calls(confinement);
}

void install_program_filter(Profile profile) {
  Filter filter(SCMP_ACT_ALLOW);
  filter.deny("kill tkill tgkill ", {differs(0, ::getpid())});
  // The slot ends a run by its process group; if the slot dies, so must the program.
  filter.deny("setpgid ");
  filter.deny("prctl ", {equals(0, PR_SET_PDEATHSIG)});
  filter.deny("clone ", {has_bits(0, CLONE_PARENT, CLONE_PARENT)});
  // Before ABI 3, these two ways to open a file can empty it without the right to write.
  for (const auto& [call, flags] : {std::pair{"open ", 1U}, std::pair{"openat ", 2U}}) {
    filter.deny(call, {has_bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
    filter.deny(call, {has_bits(flags, O_ACCMODE, O_ACCMODE)});
  }
  // Landlock does not guard these. They report success, since build tools insist on it.
  filter.add(SCMP_ACT_ERRNO(0), "chmod fchmod fchmodat utime utimes utimensat ");
  if (profile == Profile::Submission) {
    filter.deny("fork vfork ");
    filter.deny("clone ", {has_bits(0, CLONE_THREAD, 0)});
  }
  filter.install();
}

}  // namespace gavel::slot
