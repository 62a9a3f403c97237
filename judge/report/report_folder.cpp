#include "judge/report/report_folder.hpp"

#include <fmt/format.h>

#include "judge/base/blob.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::string_view kListingHeader = "gavel report files, version 1";

fs::path make_state_folder(const fs::path& report) {
  fs::path state = report / ".gavel";
  std::error_code error;
  fs::create_directories(state, error);
  if (!error && ::access(state.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error == std::errc::no_space_on_device) throw fs::filesystem_error("", state, error);
  if (error) {
    throw UserError({report.string()}, "cannot write a report here: " + lowercase(error.message()),
                    "Name a folder that you may write to.");
  }
  return state;
}

fs::path move_aside(const fs::path& path) {
  for (int copy = 1;; ++copy) {
    fs::path kept = path;
    kept.replace_extension(fmt::format(".kept-{}{}", copy, path.extension().string()));
    if (fs::exists(fs::symlink_status(kept))) continue;
    fs::rename(path, kept);
    return kept;
  }
}

}  // namespace

ReportFolder::ReportFolder(const fs::path& path)
    : path_(path), state_(make_state_folder(path)), work_(state_ / "work"), lock_(state_ / "lock") {
  fs::remove_all(work_);
  fs::create_directories(draft());
  fs::create_directories(scratch());
}

ReportFolder::~ReportFolder() {
  std::error_code ignored;
  fs::remove_all(work_, ignored);
}

std::vector<fs::path> ReportFolder::publish() {
  Listing drafted;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(draft())) {
    if (!file.is_regular_file()) continue;
    drafted[file.path().lexically_relative(draft())] = {Blob::of_file(file.path()).hash()};
  }
  // While files are being moved, a name may hold the old content or the new. The listing holds
  // both, so that a run that is killed here leaves no file that looks edited by the user.
  Listing both = read_listing();
  for (const auto& [name, hashes] : drafted) both[name].insert(*hashes.begin());
  write_listing(both);

  std::vector<fs::path> kept;
  for (const auto& [name, hashes] : both) {
    const fs::path target = path_ / name;
    const bool ours = is_ours(both, name);
    if (drafted.contains(name)) {
      if (!ours && fs::exists(fs::symlink_status(target))) kept.push_back(move_aside(target));
      fs::create_directories(target.parent_path());
      fs::rename(draft() / name, target);
    } else if (ours) {
      fs::remove(target);
    }
  }
  write_listing(drafted);
  return kept;
}

bool ReportFolder::is_ours(const Listing& listing, const std::string& name) const {
  const fs::path target = path_ / name;
  return fs::is_regular_file(fs::symlink_status(target)) &&
         listing.at(name).contains(Blob::of_file(target).hash());
}

ReportFolder::Listing ReportFolder::read_listing() const {
  Listing listing;
  if (!fs::exists(state_ / "files")) return listing;
  const std::vector<std::string> lines = split(read_file(state_ / "files"), '\n');
  if (lines.empty() || lines[0] != kListingHeader) return listing;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::size_t gap = lines[i].find(' ');
    if (gap == std::string::npos) continue;
    const std::string name = lines[i].substr(gap + 1);
    if (is_within(path_ / name, path_)) listing[name].insert(lines[i].substr(0, gap));
  }
  return listing;
}

void ReportFolder::write_listing(const Listing& listing) const {
  std::string text = std::string(kListingHeader) + "\n";
  for (const auto& [name, hashes] : listing) {
    for (const std::string& hash : hashes) text += fmt::format("{} {}\n", hash, name);
  }
  write_file(state_ / "files", text);
}

}  // namespace gavel
