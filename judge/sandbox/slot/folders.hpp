#pragma once

#include <functional>
#include <memory>

#include "judge/sandbox/slot/system.hpp"

namespace gavel::slot {

/// How many files and folders a program may make.
inline constexpr std::size_t kFileCountLimit = 4096;

/// The program folder and the working folder of a slot.
class Folders {
 public:
  virtual ~Folders() = default;

  const fs::path& program() const { return program_; }
  const fs::path& work() const { return work_; }

  /// Empties the program folder, lets `fill` write it, and makes it read-only.
  virtual void load_program(const std::function<void()>& fill) = 0;
  /// Leaves the working folder empty, with room for `space` bytes and `given_files` extra files.
  virtual void reset_work(std::uint64_t space, std::size_t given_files) = 0;
  /// Whether the program has taken more than that room.
  virtual bool work_is_overfull() const = 0;

 protected:
  fs::path program_;
  fs::path work_;
};

/// Replaces what is mounted on the folder with an empty tmpfs.
void mount_fresh_tmpfs(const fs::path& folder, const std::string& options);

/// Two tmpfs mounts in the slot's own mount namespace.
std::unique_ptr<Folders> make_mounted_folders();
/// Two plain folders below `parent`, removed on destruction.
std::unique_ptr<Folders> make_plain_folders(const fs::path& parent);

/// Copies `content` to `name` in the folder; makes a folder if `content` is -1.
void put_file(const fs::path& folder, const fs::path& name, int content);

/// Opens each regular file at or below `name` in the folder, following no link. False, with some
/// files left out, if they are larger than `space` in all.
bool collect_files(const fs::path& folder, const fs::path& name, std::uint64_t space,
                   const std::function<void(const fs::path& name, int content)>& take);

}  // namespace gavel::slot
