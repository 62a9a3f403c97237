#include "judge/store/data_folder.hpp"

#include <thread>

#include <fcntl.h>
#include <sys/file.h>

#include "judge/base/diagnostics.hpp"
#include "judge/store/database.hpp"

namespace gavel {
namespace {

/// A child that a killed server was just starting shares its lock until that child's exec.
constexpr std::chrono::seconds kLockPatience{2};

}  // namespace

UniqueFd occupy_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  UniqueFd lock(::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (error || !lock) {
    if (!error) error.assign(errno, std::generic_category());
    throw UserError({folder.string()}, "cannot keep data here: " + error.message(),
                    "Name a folder that you may write to.");
  }
  const auto deadline = std::chrono::steady_clock::now() + kLockPatience;
  while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw UserError({folder.string()}, "another gavel is using this data folder",
                      "Stop it, or name another folder.");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

bool has_database(const fs::path& folder) {
  const fs::path file = folder / kDatabaseName;
  // Opening an empty file would make SQLite delete the log beside it.
  return fs::exists(file) && fs::file_size(file) > 0 && Database(file).schema_version() > 0;
}

}  // namespace gavel
