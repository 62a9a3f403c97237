#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// Installs the system-call filters that the slot and all its programs live under. What they allow
/// for the slot's sake needs a capability or a descriptor that no program has.
/// Sets `confinement.call_listener` where it can.
void install_slot_filters(Confinement& confinement);

/// Without namespaces: denies the calling process what would reach other processes or files that
/// Landlock does not guard.
void install_program_filter(Profile profile);

}  // namespace gavel::slot
