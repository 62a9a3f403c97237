#pragma once

#include "judge/base/unique_fd.hpp"

namespace gavel {

enum class MemoryFileUse { Data, Program };

/// An empty file in memory, which can be sealed. Only a `Program` can be executed.
UniqueFd make_memory_file(MemoryFileUse use);

}  // namespace gavel
