#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/contest/records.hpp"

namespace gavel {

/// Names something that has changed. What it is now, and who may know, is decided when it is sent.
struct FeedItem {
  enum class Kind {
    Setup,       ///< The contest, its languages, problems, teams or state.
    Revealed,    ///< The start or the thaw has shown what was hidden.
    Retimed,     ///< The start has moved, and every contest_time with it.
    Everything,  ///< The submissions after `submission_id`, and then all clarifications.
    Submission,
    Judgement,  ///< With its runs.
    Clarification,
  };
  Kind kind = Kind::Setup;
  Id submission_id = 0;
  Id id = 0;  ///< Of the judging or the clarification.
};

/// The latest changes of each contest, in memory. Safe to share between threads.
///
/// A place in it is a time in microseconds and not a count, since feed tokens show it: a count
/// would tell how much has happened behind the freeze.
class ChangeLog {
 public:
  using Stamp = std::int64_t;

  explicit ChangeLog(std::size_t limit_per_contest = 100'000);

  void append(const std::string& contest_id, const FeedItem& item);
  /// Refuses to resume from any earlier place: an object was deleted, which only readers that are
  /// connected can be told.
  void forbid_resuming(const std::string& contest_id);

  /// Later than all that is in the log, and earlier than all that is to come.
  Stamp now();
  /// Whether a new reader may go on from there.
  bool resumes(const std::string& contest_id, Stamp place);
  /// What came after `place`, which is then moved past it. Absent if some of that is gone.
  std::optional<std::vector<FeedItem>> read(const std::string& contest_id, Stamp& place);

 private:
  struct Entries {
    std::deque<std::pair<Stamp, FeedItem>> items;
    Stamp dropped_until = 0;
    Stamp resumable_from = 0;
  };
  Stamp next_stamp();

  std::size_t limit_;
  std::mutex mutex_;
  Stamp last_ = 0;
  Stamp created_;
  std::map<std::string, Entries> contests_;
};

}  // namespace gavel
