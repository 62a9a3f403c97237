#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/unique_fd.hpp"
#include "judge/base/units.hpp"

namespace gavel {

/// A pipe that can serve as a sandboxed program's stdin or stdout.
struct Pipe {
  Pipe() {
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("create a pipe");
    read_end.reset(ends[0]);
    write_end.reset(ends[1]);
    ::fcntl(ends[0], F_SETPIPE_SZ, kMiB);
    // A program may be another user, and may reopen its streams as /dev/stdin and /dev/stdout.
    ::fchmod(ends[0], 0666);
  }

  UniqueFd read_end;
  UniqueFd write_end;
};

}  // namespace gavel
