#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/base/files.hpp"

namespace gavel {

/// The user's folder into which a report goes. The report is written to a draft first, so that a
/// run that fails or is killed leaves the last report as it was. A file that the user has added or
/// edited is never lost.
class ReportFolder {
 public:
  /// Makes the folder, and waits until no other run is using it. Throws UserError.
  explicit ReportFolder(const fs::path& path);
  ReportFolder(const ReportFolder&) = delete;
  ReportFolder& operator=(const ReportFolder&) = delete;
  ~ReportFolder();

  const fs::path& path() const { return path_; }
  /// Where to write the report's files, under the names that they are to have.
  fs::path draft() const { return work_ / "draft"; }
  /// A folder for temporary files. It is removed at the end, or by the next run.
  fs::path scratch() const { return work_ / "scratch"; }

  /// Moves the draft into place, and removes the files that only the last report had. A user's file
  /// that is in the way is renamed; returns those new names.
  std::vector<fs::path> publish();

 private:
  /// The hashes of the contents that Gavel wrote under each name.
  using Listing = std::map<std::string, std::set<std::string>>;

  Listing read_listing() const;
  void write_listing(const Listing& listing) const;
  bool is_ours(const Listing& listing, const std::string& name) const;

  fs::path path_;
  fs::path state_;
  fs::path work_;
  FileLock lock_;
};

}  // namespace gavel
