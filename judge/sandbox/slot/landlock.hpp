#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// The kernel's Landlock ABI, but no more than `cap`. Throws if it has none.
int landlock_abi(int cap);

/// Rules that allow reading what is shown, and writing in `work` alone.
UniqueFd make_landlock_rules(int abi, const Visibility& visibility, const fs::path& work);

/// Binds the calling process, and all that it starts, to the rules.
void obey_landlock_rules(int rules);

}  // namespace gavel::slot
