// A slot runs programs for the judge, one after another. Up to three processes take part:
//
//   slot      lives long; holds the namespaces, the root folder and the system-call filters, so
//             that a run need not pay for them; talks to the judge on a socket
//   init      one per run, process 1 of a new pid namespace; keeps the limits; its end takes all
//             that the program left behind
//   program   process 2; has its three streams, any further pipes of its group, and nothing else
//
// A slot that forks Python (fork_server.hpp) does all this inside one more pid namespace.
// Without namespaces there is no init: the slot supervises, and Landlock confines the program.
// When the socket closes, whatever the reason, the run is killed and the slot cleans up and exits.

#include <csignal>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/slot/filters.hpp"
#include "judge/sandbox/slot/fork_server.hpp"
#include "judge/sandbox/slot/landlock.hpp"
#include "judge/sandbox/slot/namespaces.hpp"
#include "judge/sandbox/slot/supervise.hpp"

namespace gavel::slot {
namespace {

/// Drops what the slot inherited from the judge: soft limits, descriptors, signal settings and the
/// process group.
void start_clean() {
  for (const auto resource :
       {RLIMIT_NOFILE, RLIMIT_NPROC, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(resource, &limit);
  }
  ::close_range(3, ~0U, 0);
  if (::dup3(STDOUT_FILENO, channel(), O_CLOEXEC) < 0) ::_exit(1);
  ::dup2(STDERR_FILENO, STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);

  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::setpgid(0, 0);
  ::umask(0);
  ::prctl(PR_SET_NAME, "gavel-slot");
}

void set_inherited_limits() {
  // At 1, not 0, the kernel also starts no helper for a core dump.
  for (const auto& [resource, value] :
       {std::pair{RLIMIT_CORE, 1UL}, {RLIMIT_SIGPENDING, 256UL}, {RLIMIT_MEMLOCK, 0UL}}) {
    const rlimit limit{value, value};
    ::setrlimit(resource, &limit);
  }
  // Huge pages would make a program's measured memory depend on the host's settings.
  ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
  must(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
}

/// The slot lives in its cgroup, and removes it at the end even if the judge was killed.
class CgroupStay {
 public:
  explicit CgroupStay(SlotMessage& set_up) : name_(set_up.words.at(1)) {
    if (set_up.fds.empty()) return;
    must(::write(set_up.fds[0].get(), "0", 1), "enter the cgroup");
    leave_ = std::move(set_up.fds.at(1));
    parent_ = std::move(set_up.fds.at(2));
  }
  ~CgroupStay() {
    if (leave_ && ::write(leave_.get(), "0", 1) == 1) {
      ::unlinkat(parent_.get(), name_.c_str(), AT_REMOVEDIR);
    }
  }

 private:
  std::string name_;
  UniqueFd leave_;
  UniqueFd parent_;
};

bool is_own_proc_file(const fs::path& path) { return path.native().starts_with("/proc/self/"); }

std::vector<char*> c_strings(std::span<std::string> words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

class Slot {
 public:
  explicit Slot(SlotMessage set_up)
      : cgroup_(set_up),
        confinement_{set_up.isolation, set_up.profile, set_up.needs_proc, set_up.forks} {
    confinement_.host_proc.reset(must(::open("/proc", O_PATH | O_CLOEXEC), "open /proc"));
    must(::faccessat(confinement_.host_proc.get(), "thread-self/children", R_OK, 0),
         "list child processes (the kernel needs CONFIG_PROC_CHILDREN)");
    const auto first_shown = set_up.words.begin() + 2;
    const auto first_hidden = first_shown + static_cast<long>(set_up.count);
    Visibility visibility{{first_shown, first_hidden}, {first_hidden, set_up.words.end()}};

    int abi = 0;
    if (has_namespaces()) {
      std::erase_if(visibility.shown, is_own_proc_file);
      enter_namespaces(confinement_, visibility);
      folders_ = make_mounted_folders();
    } else {
      folders_ = make_plain_folders(set_up.words[0]);
    }
    if (confinement_.isolation == Isolation::Landlock) {
      abi = landlock_abi(set_up.landlock_abi_cap);
      visibility.shown.push_back(folders_->program());
      confinement_.landlock_rules = make_landlock_rules(abi, visibility, folders_->work());
      if (std::ranges::any_of(visibility.shown, is_own_proc_file)) {
        confinement_.make_own_landlock_rules = [abi, visibility, work = folders_->work()] {
          return make_landlock_rules(abi, visibility, work);
        };
      }
    }
    set_inherited_limits();
    if (confinement_.isolation != Isolation::None) install_slot_filters(confinement_);
    if (has_namespaces()) {
      // Some hosts allow all of the above and refuse only this.
      run_as_init(confinement_, [] {});
      reap_init();
    }
    send_message(channel(), {.kind = MessageKind::Ready, .count = static_cast<std::size_t>(abi)},
                 {folders_->program(), folders_->work()});
  }

  void serve() {
    if (!confinement_.forks) {
      serve_runs();
      return;
    }
    // The server can enter only pid namespaces that lie within its own, and it needs a /proc of its
    // own, which takes a namespace that the slot has made.
    run_as_outer_init([&] { serve_runs(); });
    reap_init();
  }

 private:
  void serve_runs() {
    ForkServer server;
    for (bool is_open = true; is_open;) {
      if (starts_init_ahead()) {
        run_as_init(confinement_, [&] { is_open = serve_one_run(server); });
      } else {
        is_open = serve_one_run(server);
      }
      if (has_namespaces() && (is_open || starts_init_ahead())) reap_init();
    }
  }

  /// An init that is waiting already spares the judge its start and its end. One with a /proc of
  /// its own cannot, since the folders that it mounted would end with it.
  bool starts_init_ahead() const { return has_namespaces() && !confinement_.needs_proc; }

  /// False once the judge has gone.
  bool serve_one_run(ForkServer& server) {
    while (std::optional<SlotMessage> message = receive_message(channel())) {
      if (message->kind == MessageKind::Load) {
        folders_->load_program([&] { receive_files(folders_->program(), message->count); });
      } else if (message->kind == MessageKind::Run) {
        run(*message, server);
        return true;
      }
    }
    return false;
  }

  bool has_namespaces() const { return confinement_.isolation == Isolation::Namespaces; }

  static void receive_files(const fs::path& folder, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const SlotMessage file = receive_message(channel()).value();
      put_file(folder, file.words.at(0), file.fds.empty() ? -1 : file.fds[0].get());
    }
  }

  void run(SlotMessage& request, ForkServer& server) {
    const std::uint64_t space = request.limits.disk + request.file_space;
    folders_->reset_work(space, request.file_count);
    receive_files(folders_->work(), request.file_count);

    const std::span words = std::span(request.words).subspan(1);
    const Launch launch{confinement_,
                        *folders_,
                        c_strings(words.first(request.count)),
                        c_strings(words.subspan(request.count)),
                        {request.fds.at(0).get(), request.fds.at(1).get(), request.fds.at(2).get()},
                        request.limits,
                        std::span(request.fds).subspan(3)};
    RunUsage usage;
    const bool forks = confinement_.forks && launch.further_pipes.empty();
    if (const auto forked = forks ? server.run(launch) : std::nullopt) {
      usage = *forked;
    } else if (has_namespaces() && !starts_init_ahead()) {
      run_as_init(confinement_, [&] { usage = supervise(launch); });
    } else {
      usage = supervise(launch);
    }
    request.fds.clear();

    const std::string& wanted = request.words[0];
    auto send_file = [](const fs::path& name, int content) {
      const bool sent = send_message(channel(), {.kind = MessageKind::File}, {name}, {&content, 1});
      must(sent ? 0 : -1, "hand over " + name.string());
    };
    if (!wanted.empty() && !collect_files(folders_->work(), wanted, space, send_file)) {
      usage.ending = Ending::DiskLimit;
    }
    send_message(channel(), {.kind = MessageKind::Done, .usage = usage});
  }

  CgroupStay cgroup_;
  Confinement confinement_;
  std::unique_ptr<Folders> folders_;
};

}  // namespace
}  // namespace gavel::slot

int main() {
  using namespace gavel;
  slot::start_clean();
  try {
    slot::Slot(receive_message(slot::channel()).value()).serve();
    return 0;
  } catch (const std::exception& error) {
    send_message(slot::channel(), {.kind = MessageKind::Failed}, {error.what()});
    // Closing with the judge's messages unread would reset the connection, and lose that one.
    ::shutdown(slot::channel(), SHUT_RD);
    while (receive_message(slot::channel())) {
    }
    return 1;
  }
}
