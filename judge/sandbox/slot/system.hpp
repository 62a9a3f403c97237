#pragma once

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <sys/resource.h>

#include "judge/base/unique_fd.hpp"
#include "judge/sandbox/run.hpp"

namespace gavel::slot {

namespace fs = std::filesystem;

/// The descriptor of the channel to the judge. It lies above every program's limit on descriptors,
/// so the filter can allow the passing of descriptors on this number alone.
inline int channel() {
  static const int number = [] {
    rlimit descriptors{};
    ::getrlimit(RLIMIT_NOFILE, &descriptors);
    return static_cast<int>(std::min<rlim_t>(900, descriptors.rlim_max - 1));
  }();
  return number;
}

/// The descriptor of the socket to the fork server, which lies above those limits too.
inline int fork_channel() { return channel() - 1; }

/// Whether nobody trusts the programs of this profile.
constexpr bool is_submission(Profile profile) {
  return profile == Profile::Submission || profile == Profile::ForkingSubmission;
}

/// How this slot confines its programs. Fixed once it is set up.
struct Confinement {
  Isolation isolation = Isolation::None;
  Profile profile = Profile::Submission;
  bool needs_proc = false;
  bool forks = false;  ///< It has a fork server.
  uid_t own_uid = 0;   ///< Under root: a host user of this slot's own, which programs become.
  UniqueFd host_proc;
  UniqueFd landlock_rules;
  /// Set if rules name files of /proc/self, so that each program has to make them for itself.
  std::function<UniqueFd()> make_own_landlock_rules;
  UniqueFd call_listener;  ///< Tells of the system calls that the supervisor answers itself.
  bool kernel_counts_tasks = false;  ///< RLIMIT_NPROC counts the slot's own tasks and no others.
};

/// Passes on a system call's result, or throws if it failed.
template <typename Result>
Result must(Result result, std::string_view attempt) {
  if (result < 0) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), "cannot " + std::string(attempt));
  }
  return result;
}

/// A file of /proc; empty if it has gone.
inline std::string read_proc_file(int folder, const std::string& name) {
  const UniqueFd file(::openat(folder, name.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text(4096, '\0');
  const ssize_t size = ::read(file.get(), text.data(), text.size());
  text.resize(size < 0 ? 0 : size);
  return text;
}

/// Paths to show and to hide. The innermost one that holds a file decides.
struct Visibility {
  std::vector<fs::path> shown;
  std::vector<fs::path> hidden;
};

/// /dev/zero is missing because a shared mapping of it would hold memory that no process counts.
inline constexpr const char* kDevices[] = {"/dev/null", "/dev/random", "/dev/urandom"};

}  // namespace gavel::slot
