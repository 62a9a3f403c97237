#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "judge/package/load.hpp"
#include "judge/server/site/site.hpp"

namespace gavel {

inline constexpr Bytes kProblemUploadLimit = 256 * kMiB;
inline constexpr std::size_t kWaitingUploadLimit = 50;

/// The id in the library of the problem in a folder or an archive of this name.
std::string library_id_of(const fs::path& path);

/// Reads and prepares a problem of the served folder, unless its files and `options` are as they
/// were when that last succeeded. A fault of the package is recorded in the result.
LibraryProblem shelve_problem(Site& site, const std::string& id, const fs::path& path,
                              const LoadOptions& options, const Progress& progress);

/// Prepares uploaded problems one after another, on a thread of its own.
class ProblemUploads {
 public:
  /// Those that an earlier run left unfinished are marked as failed.
  explicit ProblemUploads(Site& site);

  /// Returns the problem, which is then being prepared. Throws a Refusal.
  LibraryProblem add(const std::string& file_name, std::string_view archive);

 private:
  struct Upload {
    std::string id;
    std::unique_ptr<TempFolder> folder;
    fs::path file;
  };

  void work(const std::stop_token& stop);

  Site& site_;
  const fs::path folder_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Upload> waiting_;
  std::jthread thread_;
};

}  // namespace gavel
