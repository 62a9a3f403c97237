#include "judge/sandbox/pipe_paths.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>

namespace gavel {

int PipePaths::handle_of(std::size_t pipe) {
  UniqueFd& handle = handles_[pipe];
  if (handle) return handle.get();
  if (!events_) events_.reset(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (!events_) throw_errno("watch a pipe with inotify");
  const std::string path = "/proc/self/fd/" + std::to_string(pipes_.at(pipe).read_end.get());
  const int watch = ::inotify_add_watch(events_.get(), path.c_str(), IN_CLOSE_WRITE);
  if (watch < 0) throw_errno("watch a pipe with inotify");
  pipe_by_watch_[watch] = pipe;
  handle.reset(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!handle) throw_errno("name a pipe");
  return handle.get();
}

std::vector<std::size_t> PipePaths::closed_by_writers() {
  std::vector<std::size_t> closed;
  // An event of a watched file carries no name, so it has a fixed size.
  for (inotify_event event{}; events_ && ::read(events_.get(), &event, sizeof event) > 0;) {
    if ((event.mask & IN_CLOSE_WRITE) != 0) closed.push_back(pipe_by_watch_.at(event.wd));
  }
  return closed;
}

bool is_filling_up(const Pipe& pipe) {
  pollfd state{pipe.read_end.get(), POLLIN, 0};
  int unread = 0;
  ::poll(&state, 1, 0);
  ::ioctl(state.fd, FIONREAD, &unread);
  // A pipe whose pages are all in use may be only half full.
  return state.revents == POLLIN && unread >= ::fcntl(state.fd, F_GETPIPE_SZ) / 4;
}

}  // namespace gavel
