#include "judge/sandbox/slot_process.hpp"

#include <mutex>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/embedded.hpp"
#include "judge/base/files.hpp"
#include "judge/base/memory_file.hpp"

namespace gavel {

std::span<const EmbeddedFile> slot_program();

namespace {

namespace process = boost::process::v2;

/// Below this, programs could not have the descriptors that they are promised.
constexpr rlim_t kFewestDescriptors = 128;

/// Starts a process with no environment. The library's own initialiser for this is declared but
/// not defined in the headers of Boost 1.81.
struct EmptyEnvironment {
  template <typename Launcher, typename... Rest>
  boost::system::error_code on_setup(Launcher& launcher, Rest&&... /*command*/) const {
    static const char* const none[] = {nullptr};
    launcher.env = none;
    return {};
  }
};

/// What all slots are started with. Never destroyed, since a static sandbox may outlive it.
struct SlotLauncher {
  SlotLauncher() : program(make_memory_file(MemoryFileUse::Program)) {
    write_all(program.get(), slot_program().front().content);
    ::fcntl(program.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW);
  }

  static SlotLauncher& instance() {
    static auto* const launcher = new SlotLauncher;
    return *launcher;
  }

  std::mutex mutex;
  boost::asio::io_context context;
  UniqueFd program;
};

}  // namespace

struct SlotProcess::Handle {
  process::process child;
};

SlotProcess::SlotProcess() {
  if (rlimit descriptors{};
      ::getrlimit(RLIMIT_NOFILE, &descriptors) == 0 && descriptors.rlim_max < kFewestDescriptors) {
    throw HostError("the hard limit on open files (ulimit -Hn) is below " +
                    std::to_string(kFewestDescriptors));
  }
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("create a socket");
  }
  channel_.reset(ends[0]);
  const UniqueFd slot_end(ends[1]);

  // Stdin carries the program and stdout the socket: every release passes the three streams on.
  SlotLauncher& launcher = SlotLauncher::instance();
  const std::lock_guard lock(launcher.mutex);
  const std::vector<std::string> none;
  try {
    handle_ = std::make_unique<Handle>(Handle{
        process::process(launcher.context, process::filesystem::path("/proc/self/fd/0"), none,
                         process::process_stdio{launcher.program.get(), slot_end.get(), nullptr},
                         EmptyEnvironment{})});
  } catch (const boost::system::system_error& error) {
    throw HostError("cannot start the sandbox: " + error.code().message());
  }
}

SlotProcess::~SlotProcess() {
  hang_up();
  boost::system::error_code ignored;
  handle_->child.wait(ignored);
  const std::lock_guard lock(SlotLauncher::instance().mutex);
  handle_.reset();
}

void SlotProcess::hang_up() const { ::shutdown(channel_.get(), SHUT_RDWR); }

}  // namespace gavel
