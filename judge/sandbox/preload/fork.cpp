// Turns a Python that is starting into a fork server, by taking the place of the C library's
// fork(). The server never returns from that call. Each run's process does, and Python goes on with
// its start as if nothing had happened. Three processes take part:
//
//   server    holds the two capabilities that entering a run's namespaces takes
//   helper    shares the server's memory; enters the namespaces, forks the program and ends, so
//             that the run's init adopts the program
//   program   a copy of the server; gives up the capabilities, and returns to Python

#include <array>
#include <cerrno>
#include <climits>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/sandbox/preload/protocol.hpp"

namespace gavel::preload {
namespace {

/// Nothing in here is a run's data, and the descriptors are closed before the next run.
struct Server {
  std::jmp_buf back_to_python;
  pid_t* thread_id;  ///< Where the C library keeps it.
  std::array<char, PATH_MAX> work_folder;
  std::array<int, kRequestDescriptors> request;
  /// A pipe that the server closes once the helper, which can write the server's memory, is gone.
  std::array<int, 2> helper_gone;
};

struct alignas(16) CloneStack {
  std::array<char, 16 << 10> bytes;
};

Server server;
bool has_served = false;

/// Ending is how each of the three reports a failure: the slot then starts the program plainly.
void require(bool holds) {
  if (!holds) ::_exit(1);
}

int count_entries(const char* path) {
  DIR* folder = ::opendir(path);
  require(folder != nullptr);
  int count = 0;
  while (const dirent* entry = ::readdir(folder)) count += entry->d_name[0] == '.' ? 0 : 1;
  ::closedir(folder);
  return count;
}

/// The C library shares its table of character sets, read-only, with every process.
bool has_shared_memory() {
  std::FILE* maps = std::fopen("/proc/self/maps", "re");
  require(maps != nullptr);
  bool found = false;
  std::array<char, PATH_MAX + 256> line{};
  while (std::fgets(line.data(), line.size(), maps) != nullptr) {
    const char* rights = std::strchr(line.data(), ' ');
    found = found || (rights != nullptr && rights[4] == 's' &&
                      std::strstr(rights, "/gconv-modules.cache\n") == nullptr);
  }
  std::fclose(maps);
  return found;
}

/// The installation's start-up files may have done anything. A copy would lack their threads and
/// their output, and would share their open files and shared memory with the next copy.
bool can_be_copied() {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status{};
    if (::fstat(stream, &status) != 0 || status.st_size > 0) return false;
  }
  // The three streams, the socket, and the listing itself.
  return count_entries("/proc/self/fd") == 5 && count_entries("/proc/self/task") == 1 &&
         !has_shared_memory();
}

int enter_program(void* /*unused*/) {
  ::close(server.helper_gone[1]);
  char none = 0;
  require(::read(server.helper_gone[0], &none, 1) == 0);
  for (int stream = 0; stream < 3; ++stream) require(::dup2(server.request[stream], stream) >= 0);
  require(::chdir(server.work_folder.data()) == 0 && ::setpgid(0, 0) == 0);
  // This empties the ambient set too.
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> no_capabilities{};
  require(::syscall(SYS_capset, &header, no_capabilities.data()) == 0);

  const int report = ::dup2(server.request[kReportPipe], kServerSocket);
  require(report >= 0 && ::syscall(SYS_close_range, report + 1, ~0U, 0) == 0);
  const pid_t pid = ::getpid();
  require(::write(report, &pid, sizeof pid) == sizeof pid);
  ::close(report);
  std::longjmp(server.back_to_python, 1);
}

// Both clones make a new UTS namespace, which is how the filter tells them from a submission's.
int enter_helper(void* program_stack) {
  require(::setns(server.request[kMountNamespace], CLONE_NEWNS) == 0);
  constexpr int kFlags = CLONE_NEWUTS | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  ::clone(enter_program, program_stack, kFlags, nullptr, nullptr, nullptr, server.thread_id);
  return 0;
}

void receive_request() {
  char ignored = 0;
  iovec data{&ignored, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof server.request)> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  require(::recvmsg(kServerSocket, &message, 0) > 0);
  const cmsghdr* rights = CMSG_FIRSTHDR(&message);
  require(rights != nullptr && rights->cmsg_len == CMSG_LEN(sizeof server.request));
  std::memcpy(server.request.data(), CMSG_DATA(rights), sizeof server.request);
}

/// Not inlined, so that the stacks lie below the frame to which the program jumps back.
[[noreturn, gnu::noinline]] void serve() {
  require(can_be_copied() && ::getcwd(server.work_folder.data(), PATH_MAX) != nullptr);
  // A real fork() has the kernel write the child's id to this place. Other C libraries than glibc
  // keep something else there.
  require(::prctl(PR_GET_TID_ADDRESS, &server.thread_id) == 0 && server.thread_id != nullptr &&
          *server.thread_id == ::getpid());
  require(::write(kServerSocket, "", 1) == 1);

  CloneStack helper_stack;
  CloneStack program_stack;
  while (true) {
    receive_request();
    require(::setns(server.request[kPidNamespace], CLONE_NEWPID) == 0);
    require(::pipe(server.helper_gone.data()) == 0);
    const pid_t helper =
        ::clone(enter_helper, &helper_stack + 1, CLONE_VM | CLONE_VFORK | CLONE_NEWUTS | SIGCHLD,
                &program_stack + 1);
    require(helper > 0 && ::waitpid(helper, nullptr, 0) == helper);
    for (const int descriptor : server.request) ::close(descriptor);
    for (const int descriptor : server.helper_gone) ::close(descriptor);
  }
}

/// Keeps the socket from any program that the installation's start-up files run.
[[gnu::constructor]] void hide_socket() { ::fcntl(kServerSocket, F_SETFD, FD_CLOEXEC); }

}  // namespace

extern "C" pid_t fork() noexcept {
  // sitecustomize.py removes the variable just before its call.
  if (has_served || std::getenv("LD_PRELOAD") != nullptr) {
    return reinterpret_cast<pid_t (*)()>(::dlsym(RTLD_NEXT, "fork"))();
  }
  has_served = true;
  if (setjmp(server.back_to_python) == 0) serve();
  return 0;
}

}  // namespace gavel::preload
