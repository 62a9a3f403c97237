#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/hand_in.hpp"
#include "judge/package/archive.hpp"

namespace gavel {

inline constexpr Bytes kUploadSizeLimit = 512 * kMiB;  ///< Of a student's archives, unpacked.
inline constexpr std::size_t kUploadFileLimit = 20'000;
inline constexpr int kUploadNestingLimit = 3;  ///< Archives within archives.

struct StudentFile {
  /// Its path among the student's files, in which an archive counts as a folder.
  std::string name;
  fs::path path;
  std::optional<std::size_t> problem;  ///< As `Upload::problem`.
};

/// Something that a student handed in and that cannot be read.
struct UploadFault {
  std::string name;
  std::string message;  ///< A sentence for the student.
  std::optional<std::size_t> problem;
};

struct StudentFiles {
  std::vector<StudentFile> files;
  std::vector<UploadFault> faults;
};

/// Lists a student's files, and unpacks their archives below `scratch`. It skips the same files as
/// `list_folder`, and follows no link inside an upload. Throws only HostError.
StudentFiles open_uploads(const std::vector<Upload>& uploads, const fs::path& scratch,
                          const std::string& name_encoding = {});

/// A folder's members in order, without the files that file managers, editors and build tools leave
/// behind. Throws a UserError that calls the folder `label`.
std::vector<fs::path> list_folder(const fs::path& folder, const std::string& label);

/// Unpacks an archive into a new folder, leaving out links. Throws a UserError that calls the
/// archive `label`.
void unpack_upload(const fs::path& archive, const std::string& label, const fs::path& folder,
                   ArchiveOptions options);

}  // namespace gavel
