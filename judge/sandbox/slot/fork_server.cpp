#include "judge/sandbox/slot/fork_server.hpp"

#include <algorithm>
#include <csignal>
#include <span>
#include <stdexcept>

#include <poll.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "judge/base/embedded.hpp"
#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/preload/protocol.hpp"
#include "judge/sandbox/slot/namespaces.hpp"
#include "judge/sandbox/slot/supervise.hpp"

namespace gavel {

/// The library to preload, and sitecustomize.py.
std::span<const EmbeddedFile> fork_server_files();

namespace slot {
namespace {

/// Only a server that hangs takes this long to start or to fork.
constexpr int kServerPatienceMs = 30'000;

struct NotForked : std::exception {};

bool becomes_readable(const UniqueFd& descriptor) {
  pollfd event{descriptor.get(), POLLIN, 0};
  return ::poll(&event, 1, kServerPatienceMs) > 0;
}

bool is_pipe(int descriptor) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

/// A copy inherits the server's resource limits, and what Python has learnt about its streams.
std::vector<std::string> command_of(const Launch& launch) {
  const RunLimits& limits = launch.limits;
  std::vector<std::string> command = {std::to_string(limits.memory), std::to_string(limits.output),
                                      std::to_string(limits.disk), std::to_string(limits.tasks),
                                      std::to_string(launch.argv.size())};
  for (const int stream : launch.streams) command.emplace_back(is_pipe(stream) ? "pipe" : "file");
  command.insert(command.end(), launch.argv.begin(), launch.argv.end() - 1);
  command.insert(command.end(), launch.environment.begin(), launch.environment.end() - 1);
  return command;
}

/// Leaves the program folder empty, and the working folder with only the server's own files.
void mount_server_folders(const Folders& folders) {
  ::umount2(folders.program().c_str(), MNT_DETACH);
  if (!fs::is_empty(folders.program())) throw std::runtime_error("cannot hide the program folder");
  mount_fresh_tmpfs(folders.work(), "mode=777,size=8m");
  mount_own_proc();
  for (const EmbeddedFile& file : fork_server_files()) {
    const UniqueFd copy(::open((folders.work() / file.name).c_str(), O_WRONLY | O_CREAT, 0755));
    must(::write(copy.get(), file.content.data(), file.content.size()), "write a server's file");
  }
}

/// An empty stream of the same kind as the run's stream of that number, open until `execve`.
int stand_in_for(const Launch& launch, int number) {
  if (is_pipe(launch.streams.at(number))) {
    std::array<int, 2> ends{};
    must(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    return ends.at(number == STDIN_FILENO ? 0 : 1);
  }
  return must(::open(launch.folders.work().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600),
              "make a file");
}

UniqueFd open_own_namespace(const Confinement& confinement, const std::string& kind) {
  const std::string path = "thread-self/ns/" + kind;
  return UniqueFd(must(::openat(confinement.host_proc.get(), path.c_str(), O_RDONLY | O_CLOEXEC),
                       "open a namespace"));
}

}  // namespace

std::optional<RunUsage> ForkServer::run(const Launch& launch) {
  if (std::vector<std::string> command = command_of(launch); command != command_) {
    stop();
    command_ = std::move(command);
    start(launch);
  }
  if (!socket_) return std::nullopt;
  try {
    RunUsage usage;
    run_as_init(launch.confinement, [&] {
      usage = supervise(launch, [&] { return fork_program(launch.confinement, launch.streams); });
    });
    usage.forked = true;
    return usage;
  } catch (const NotForked&) {
    // Something has killed the server. The next run starts another.
    stop();
    command_.clear();
    return std::nullopt;
  }
}

void ForkServer::start(const Launch& launch) {
  std::array<int, 2> ends{};
  must(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket");
  const UniqueFd own_end(ends[0]);
  UniqueFd servers_end(ends[1]);
  socket_.reset(must(::dup3(own_end.get(), fork_channel(), O_CLOEXEC), "keep a socket"));

  const fs::path& folder = launch.folders.work();
  std::string library = "LD_PRELOAD=" + (folder / fork_server_files().front().name).string();
  constexpr std::string_view kPath = "PYTHONPATH=";
  std::string modules = std::string(kPath) + folder.string();
  Launch server = launch;
  std::vector<char*>& settings = server.environment;
  auto own_path = std::ranges::find_if(settings, [&](const char* setting) {
    return setting == nullptr || std::string_view(setting).starts_with(kPath);
  });
  if (*own_path == nullptr) {
    own_path = settings.insert(own_path, nullptr);
  } else {
    modules.append(":").append(*own_path + kPath.size());
  }
  *own_path = modules.data();
  settings.insert(settings.end() - 1, library.data());
  server.server_socket = servers_end.get();
  start_in_own_mounts(server, [&] {
    mount_server_folders(launch.folders);
    for (int number = 0; number < 3; ++number) {
      server.streams.at(number) = stand_in_for(launch, number);
    }
  });
  servers_end.reset();
  char ready = 0;
  if (!becomes_readable(socket_) || ::read(socket_.get(), &ready, 1) != 1) stop();
}

void ForkServer::stop() {
  if (!socket_) return;
  socket_.reset();
  // Only for process 1 does -1 mean its own namespace and no more.
  if (::getpid() == 1) ::kill(-1, SIGKILL);
  while (::waitpid(-1, nullptr, __WALL) > 0) {
  }
}

Child ForkServer::fork_program(const Confinement& confinement,
                               const std::array<int, 3>& streams) const {
  std::array<int, 2> ends{};
  must(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  const UniqueFd report(ends[0]);
  {
    const UniqueFd programs_end(ends[1]);
    const UniqueFd pids = open_own_namespace(confinement, "pid");
    const UniqueFd mounts = open_own_namespace(confinement, "mnt");
    std::array<int, preload::kRequestDescriptors> request{streams[0], streams[1], streams[2]};
    request[preload::kPidNamespace] = pids.get();
    request[preload::kMountNamespace] = mounts.get();
    request[preload::kReportPipe] = programs_end.get();
    if (!send_message(socket_.get(), {}, {}, request)) throw NotForked();
  }
  if (!becomes_readable(report)) throw std::runtime_error("the fork server does not answer");
  pid_t pid = 0;
  if (::read(report.get(), &pid, sizeof pid) != sizeof pid) throw NotForked();
  const long pidfd = must(::syscall(SYS_pidfd_open, pid, 0), "watch the program");
  return {pid, UniqueFd(static_cast<int>(pidfd))};
}

}  // namespace slot
}  // namespace gavel
