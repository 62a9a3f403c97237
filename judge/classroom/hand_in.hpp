#pragma once

#include <string>
#include <vector>

#include "judge/classroom/download_names.hpp"
#include "judge/classroom/lateness.hpp"
#include "judge/classroom/names.hpp"
#include "judge/model/gradebook.hpp"

namespace gavel {

/// A file, archive or folder that one student handed in.
struct Upload {
  fs::path path;
  /// What the student called it. Empty for a folder or an archive that is named after the student.
  std::string name;
  /// The problem whose folder it lies in, if the class's files are sorted by problem.
  std::optional<std::size_t> problem;
  DownloadName download;  ///< What a platform wrote into its name.
};

/// What the roster says of one student, besides who it is.
struct RosterRow {
  int line = 0;
  /// The number that Moodle's grading worksheet gives as "Participant 123".
  std::string participant;
  bool is_moodles = false;       ///< Another roster may have a column headed "Identifier" too.
  std::optional<int> days_late;  ///< From the teacher's own column.
  /// By Moodle's status. Without one, an empty cell in the teacher's own column means on time.
  std::optional<Lateness> lateness;
};

/// All that one student handed in, which may be nothing.
struct HandIn {
  Student student;
  Platform platform = Platform::None;
  std::vector<Upload> uploads;
  std::optional<RosterRow> roster_row;
};

struct ClassFiles {
  fs::path path;  ///< A folder or an archive.
  /// The teacher's own files, such as the roster. They are skipped if they lie among the students'.
  std::vector<fs::path> ignored;
  std::string name_encoding;  ///< See `ArchiveOptions`.
  fs::path scratch;           ///< A folder to unpack into. It must outlive the hand-ins.
};

inline constexpr Bytes kClassArchiveSizeLimit = 16 * kGiB;
inline constexpr std::size_t kClassArchiveEntryLimit = 500'000;

/// Groups the class's files by student, going by the names of files and folders. Throws UserError
/// if `files.path` itself is unusable.
std::vector<HandIn> find_hand_ins(const ClassFiles& files, const ProblemNames& problems);

/// Sorts by name, and gives every student a `slug`.
void put_in_order(std::vector<HandIn>& hand_ins);

}  // namespace gavel
