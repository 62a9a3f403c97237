#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "judge/server/site/site.hpp"

namespace gavel {

inline constexpr Bytes kProblemUploadLimit = 256 * kMiB;
inline constexpr std::size_t kWaitingUploadLimit = 50;

/// Prepares uploaded problems one after another, on a thread of its own.
class ProblemUploads {
 public:
  /// Those that an earlier run left unfinished are marked as failed.
  explicit ProblemUploads(Site& site);

  /// Returns the problem, which is then being prepared. Throws a Refusal, also if a contest shows
  /// a problem of that name and `replace` is not given.
  LibraryProblem add(const std::string& file_name, std::string_view archive, bool replace);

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
