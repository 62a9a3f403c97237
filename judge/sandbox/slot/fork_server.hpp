#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/sandbox/slot/launch.hpp"

namespace gavel::slot {

/// Runs a Python command by forking a process that has started with that very command, and has
/// paused just before it would open the script (preload/fork.cpp). That process has mounts of its
/// own with an empty program folder, so it cannot run a program's code. A run gets all that a plain
/// one does: a pid namespace and init, a /proc, the folders and the limits.
///
/// The caller is process 1 of a pid namespace, and has no other children between runs.
class ForkServer {
 public:
  ForkServer() = default;
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer() { stop(); }

  /// Like `supervise` in `run_as_init`. Absent if the program could not be forked, in which case
  /// none of it has run.
  std::optional<RunUsage> run(const Launch& launch);

 private:
  void start(const Launch& launch);
  void stop();
  Child fork_program(const Confinement& confinement, const std::array<int, 3>& streams) const;

  /// Everything that the latest fork server was started with. If there is no socket, that start
  /// failed.
  std::vector<std::string> command_;
  UniqueFd socket_;
};

}  // namespace gavel::slot
