#pragma once

#include <array>
#include <functional>
#include <span>

#include "judge/sandbox/slot/folders.hpp"

namespace gavel::slot {

struct Launch {
  const Confinement& confinement;
  const Folders& folders;
  std::vector<char*> argv;  ///< Both end in a null pointer.
  std::vector<char*> environment;
  std::array<int, 3> streams;
  RunLimits limits;
  std::span<const UniqueFd> further_pipes;  ///< They become its descriptors from 3 on.
  int server_socket = -1;  ///< Only for a fork server, which keeps it and two capabilities.
};

struct Child {
  pid_t pid = -1;
  UniqueFd pidfd;
};

/// Starts the program, confined, in a process group of its own. Throws if it cannot be executed.
Child start_program(const Launch& launch);

/// Like `start_program`, in a mount namespace of its own, which `prepare` arranges first.
void start_in_own_mounts(const Launch& launch, const std::function<void()>& prepare);

/// Runs `work` as process 1 of a new pid namespace, whose end kills all that is left in it. It
/// shares the caller's memory, so it may set the caller's variables and throw to it.
void run_as_init(const Confinement& confinement, const std::function<void()>& work);

/// Like `run_as_init`, for work that itself calls `run_as_init`. It keeps the caller's mounts.
void run_as_outer_init(const std::function<void()>& work);

/// Reaps the last process of `run_as_init`, which is left until the judge has had its answer.
void reap_init();

}  // namespace gavel::slot
