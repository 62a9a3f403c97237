#pragma once

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

inline constexpr const char* kProgramMount = "/box/program";
inline constexpr const char* kWorkMount = "/box/work";

/// Moves the slot into namespaces of its own, under a read-only root that holds what is shown.
/// Sets `confinement.own_uid` if the slot is root.
void enter_namespaces(Confinement& confinement, const Visibility& visibility);

/// Covers /proc with one that shows only the caller's pid namespace.
void mount_own_proc();

/// Makes the mount read-only, and all mounts below it too.
void make_read_only(const char* mount_point);

}  // namespace gavel::slot
