#include "judge/sandbox/slot/intercept.hpp"

#include <algorithm>
#include <cstdlib>

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

namespace gavel::slot {
namespace {

/// The new descriptor in the calling program, or -1. The path that the program gave is never read.
int give_unnamed_file(int listener, const seccomp_notif& request, const fs::path& work) {
  // The slot is under the same filter, so it cannot use O_TMPFILE itself.
  std::string name = work / "XXXXXX";
  const UniqueFd file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file) return -1;
  ::unlink(name.c_str());
  seccomp_notif_addfd addition{
      .id = request.id,
      .srcfd = static_cast<std::uint32_t>(file.get()),
      .newfd_flags = static_cast<std::uint32_t>(request.data.args[2] & O_CLOEXEC)};
  return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &addition);
}

}  // namespace

std::uint64_t answer_call(int listener, const fs::path& work) {
  seccomp_notif request{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return 0;
  const bool is_allocation = request.data.nr != SYS_openat;
  seccomp_notif_resp response{.id = request.id, .error = -ENOMEM};
  if (!is_allocation) {
    const int descriptor = give_unnamed_file(listener, request, work);
    response.error = descriptor < 0 ? -errno : 0;
    response.val = std::max(descriptor, 0);
  }
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  return is_allocation ? request.data.args[1] : 0;
}

}  // namespace gavel::slot
