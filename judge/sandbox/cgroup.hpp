#pragma once

#include <array>
#include <string>

#include "judge/base/files.hpp"

namespace gavel {

/// Whether this process can make memory cgroups beneath its own.
struct CgroupSupport {
  int version = 0;  ///< 0 if not.
  std::string why_not;
};

/// Finds out once. Under cgroup v2 this may move the process into a new child of its cgroup, since
/// only a cgroup without processes can have children with limits; that is undone at exit.
const CgroupSupport& cgroup_support();

/// The memory cgroup of one slot. Verdicts come from the slot's own measurements, so they are the
/// same without a cgroup. The cgroup limits what the measurements miss: the kernel's memory, and
/// memory that is allocated between two measurements.
class SlotCgroup {
 public:
  SlotCgroup();
  SlotCgroup(const SlotCgroup&) = delete;
  SlotCgroup& operator=(const SlotCgroup&) = delete;
  ~SlotCgroup();

  std::string name() const { return path_.filename(); }
  /// What the slot needs: the files to enter and to leave by, and the parent folder.
  std::array<UniqueFd, 3> handles() const;

  /// Lets the cgroup grow by about `room` from what it holds now.
  void allow(Bytes room);
  /// Whether its limit has had a process killed since the last call. Throws HostError if one was
  /// killed because the machine ran out of memory.
  bool killed_at_limit();

 private:
  fs::path path_;
  UniqueFd lock_;  ///< Tells other Gavels that the cgroup is in use, even while it is empty.
  UniqueFd usage_;
  Bytes limit_ = 0;
  std::int64_t kills_ = 0;
  std::int64_t limit_hits_ = 0;
};

}  // namespace gavel
