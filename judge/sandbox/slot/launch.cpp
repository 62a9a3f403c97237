#include "judge/sandbox/slot/launch.hpp"

#include <algorithm>
#include <csignal>
#include <exception>

#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "judge/sandbox/preload/protocol.hpp"
#include "judge/sandbox/slot/filters.hpp"
#include "judge/sandbox/slot/landlock.hpp"
#include "judge/sandbox/slot/namespaces.hpp"

namespace gavel::slot {
namespace {

struct alignas(16) Stack {
  std::array<char, 1 << 20> bytes;
};
Stack outer_init_stack;
Stack init_stack;
Stack program_stack;

/// Runs `work` in a new process that shares our memory, and sleeps until that executes a program or
/// ends. Only one of the two ever runs, so `work` may use the heap and throw. Copying no page
/// tables is what makes a run cheap.
Child clone_and_wait(Stack& stack, int flags, const std::function<void()>& work) {
  struct Shared {
    const std::function<void()>& work;
    std::exception_ptr failure;
  } shared{work, nullptr};
  auto enter = [](void* argument) {
    auto& self = *static_cast<Shared*>(argument);
    try {
      self.work();
    } catch (...) {
      self.failure = std::current_exception();
    }
    return 0;
  };
  int pidfd = -1;
  const pid_t pid = must(::clone(enter, stack.bytes.data() + stack.bytes.size(),
                                 flags | CLONE_VM | CLONE_VFORK | SIGCHLD, &shared, &pidfd),
                         "start a process");
  Child child{pid, UniqueFd(pidfd)};
  if (shared.failure) std::rethrow_exception(shared.failure);
  return child;
}

void run_in_pid_namespace(Stack& stack, bool own_proc, const std::function<void()>& work) {
  bool finished = false;
  clone_and_wait(stack, CLONE_NEWPID | CLONE_FILES | (own_proc ? CLONE_NEWNS : 0), [&] {
    must(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the run to the slot");
    if (own_proc) mount_own_proc();
    work();
    finished = true;
  });
  if (!finished) throw std::runtime_error("the run's supervisor was killed");
}

/// The host's own hard limit stays if it is lower.
void set_limit(__rlimit_resource resource, rlim_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  must(::setrlimit(resource, &limit), "set a resource limit");
}

/// The stack may grow past the memory limit, so that endless recursion is measured as what it is.
/// The hard limit stays as it is, since programs commonly raise the soft one to infinity.
void set_stack_limit(std::uint64_t memory) {
  rlimit limit{};
  ::getrlimit(RLIMIT_STACK, &limit);
  // Each thread gets a stack of this size, and the kernel refuses one larger than the machine.
  limit.rlim_cur = std::min<rlim_t>({memory + (8 << 20), limit.rlim_max, machine_memory() / 8 * 7});
  must(::setrlimit(RLIMIT_STACK, &limit), "set the stack limit");
}

void set_limits(const Launch& launch) {
  const RunLimits& limits = launch.limits;
  const Confinement& confinement = launch.confinement;
  set_stack_limit(limits.memory);
  set_limit(RLIMIT_FSIZE, std::max(limits.output, limits.disk) + 1);
  set_limit(RLIMIT_NOFILE,
            std::min(fork_channel(), confinement.profile == Profile::Submission ? 64 : 512));
  if (confinement.kernel_counts_tasks) {
    // In a user namespace the count includes the slot and its inits. A fork server always counts.
    const int slots_own = confinement.own_uid != 0 ? 0 : 2 + (confinement.forks ? 1 : 0);
    set_limit(RLIMIT_NPROC, limits.tasks + slots_own + (launch.server_socket >= 0 ? 1 : 0));
  }
}

void become(uid_t uid) {
  // Raw calls: the C library's would change the threads that it believes we have.
  must(::syscall(SYS_setgroups, 0, nullptr), "drop the groups");
  must(::syscall(SYS_setresgid, uid, uid, uid), "change the group");
  must(::syscall(SYS_setresuid, uid, uid, uid), "change the user");
}

/// With no_new_privs set, even root does not get them back by executing a program.
void drop_capabilities() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> none{};
  must(::syscall(SYS_capset, &header, none.data()), "drop the capabilities");
}

/// Comes last, since it overwrites descriptors that the steps before it need. The ends arrived in
/// one message, so their numbers ascend from above 3, and no end overwrites a later one.
void connect_further_pipes(const Launch& launch) {
  for (int number = 3; const UniqueFd& end : launch.further_pipes) {
    must(::dup2(end.get(), number++), "connect a pipe");
  }
}

/// Keeps what setns() needs, and no more, past the execution of the server.
void keep_server_capabilities() {
  constexpr std::uint32_t kKept = 1U << CAP_SYS_ADMIN | 1U << CAP_SYS_CHROOT;
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> kept{{{kKept, kKept, kKept}}};
  // If the host refuses, the server finds that it cannot fork, and programs start plainly.
  ::syscall(SYS_capset, &header, kept.data());
  for (const unsigned long capability : {CAP_SYS_ADMIN, CAP_SYS_CHROOT}) {
    ::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, capability, 0UL, 0UL);
  }
}

[[noreturn]] void confine_and_execute(const Launch& launch) {
  const Confinement& confinement = launch.confinement;
  for (int stream = 0; stream < 3; ++stream) {
    must(::dup2(launch.streams[stream], stream), "connect a stream");
  }
  must(::chdir(launch.folders.work().c_str()), "enter the working folder");
  must(::setpgid(0, 0), "make a process group");
  set_limits(launch);
  const bool is_server = launch.server_socket >= 0;
  if (is_server) {
    must(::dup2(launch.server_socket, preload::kServerSocket), "connect the fork server");
    // dup2 leaves close-on-exec set if the two numbers are the same.
    must(::fcntl(preload::kServerSocket, F_SETFD, 0), "connect the fork server");
    ::prctl(PR_SET_KEEPCAPS, 1UL, 0UL, 0UL, 0UL);
  }
  if (confinement.own_uid != 0) become(confinement.own_uid);
  if (is_server) keep_server_capabilities();
  if (confinement.isolation != Isolation::Namespaces) {
    must(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the program to the slot");
  }
  if (confinement.isolation == Isolation::Landlock) {
    const UniqueFd own_rules =
        confinement.make_own_landlock_rules ? confinement.make_own_landlock_rules() : UniqueFd();
    drop_capabilities();
    obey_landlock_rules(own_rules ? own_rules.get() : confinement.landlock_rules.get());
    install_program_filter(confinement.profile);
  }
  connect_further_pipes(launch);
  ::execve(launch.argv[0], launch.argv.data(), launch.environment.data());
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          std::string("cannot execute ") + launch.argv[0]);
}

}  // namespace

Child start_program(const Launch& launch) {
  // The new namespace is how the filter tells this call from a submission's own.
  const int password = launch.confinement.isolation == Isolation::Namespaces ? CLONE_NEWUTS : 0;
  return clone_and_wait(program_stack, CLONE_PIDFD | password,
                        [&] { confine_and_execute(launch); });
}

void start_in_own_mounts(const Launch& launch, const std::function<void()>& prepare) {
  clone_and_wait(program_stack, CLONE_NEWNS | CLONE_NEWUTS, [&] {
    prepare();
    confine_and_execute(launch);
  });
}

void run_as_init(const Confinement& confinement, const std::function<void()>& work) {
  run_in_pid_namespace(init_stack, confinement.needs_proc, work);
}

void run_as_outer_init(const std::function<void()>& work) {
  run_in_pid_namespace(outer_init_stack, false, work);
}

void reap_init() { ::waitpid(-1, nullptr, 0); }

}  // namespace gavel::slot
