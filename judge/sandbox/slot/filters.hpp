#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// Installs the system-call filters for the slot and all its programs. The calls that are allowed
/// only for the slot's sake need a capability or a descriptor that no program has. Sets
/// `confinement.call_listener` where it can.
void install_slot_filters(Confinement& confinement);

/// For a slot without namespaces. Denies the calling process the system calls that would reach
/// other processes, or files that Landlock does not guard.
void install_program_filter(Profile profile);

}  // namespace gavel::slot
