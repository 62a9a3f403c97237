#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "judge/server/site/site.hpp"

namespace gavel {

inline constexpr Bytes kProblemUploadLimit = 256 * kMiB;
inline constexpr std::size_t kWaitingUploadLimit = 50;

struct NewUpload {
  std::string file_name;
  std::string_view archive;
  Id actor = 0;
  bool replace = false;  ///< Even if a contest shows a problem of that name.
  bool made_in_browser = false;
};

struct TakenUpload {
  std::vector<LibraryProblem> problems;  ///< At least one. They are being prepared.
  std::vector<std::string> skipped;      ///< Why other problems of the same file are left out.
};

/// The id of the problem that an archive of this name holds. Throws a Refusal.
std::string upload_id_of(const std::string& file_name);

/// Prepares and checks the library's problems one after another, on a thread of its own. Its
/// methods throw a Refusal.
class ProblemUploads {
 public:
  /// Those that an earlier run left unfinished are marked as failed.
  explicit ProblemUploads(Site& site);

  TakenUpload add(const NewUpload& upload);

  bool can_check(const LibraryProblem& problem) const;
  /// Queues `check_problem`, unless the problem is waiting for it already.
  void check(const LibraryProblem& problem);
  bool is_checking(const std::string& problem_id) const;

 private:
  struct Task {
    std::string problem_id;
    bool is_check = false;
    std::function<void()> run;
  };

  /// Both need the lock.
  void require_room() const;
  bool has_task(const std::string& problem_id, bool is_check) const;
  void work(const std::stop_token& stop);

  Site& site_;
  const fs::path folder_;
  mutable std::mutex mutex_;  ///< Taken before any of the site's.
  std::condition_variable_any arrived_;
  std::deque<Task> tasks_;  ///< The first one is running.
  std::jthread thread_;
};

}  // namespace gavel
