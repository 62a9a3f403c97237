#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// Answers the system call that is waiting at the listener, which is one of two kinds:
/// - An allocation larger than the machine. It is refused and its size is returned, since the
///   kernel would refuse it in silence and the crash that follows would look like any other.
/// - Under Landlock, a request for a file without a name. The C library's tmpfile() always asks in
///   /tmp, which is out of reach, so the file is made in `work`. The result is 0.
std::uint64_t answer_call(int listener, const fs::path& work);

}  // namespace gavel::slot
