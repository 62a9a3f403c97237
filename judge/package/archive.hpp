#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/blob.hpp"

namespace gavel {

struct ArchiveOptions {
  Bytes size_limit = 512 * kMiB;      ///< Of all files together, unpacked.
  std::size_t entry_limit = 100'000;  ///< Files, folders and links.
  /// The iconv name ("GBK", "CP866") of the encoding of names that a zip does not mark as UTF-8.
  /// When empty, such names keep their bytes.
  std::string name_encoding;
  /// Skips symbolic links, and entries whose names point outside the archive, instead of refusing
  /// the archive.
  bool skip_links = false;
};

inline constexpr std::size_t kArchiveDepthLimit = 64;  ///< Parts of one name.

/// Whether the name ends as an archive's does: .zip, .kpp, .7z, .rar, .tar, .tgz, .tar.gz, ...
bool has_archive_extension(std::string_view name);
/// "a" for "a.tar.gz". Any other name is returned whole.
std::string without_archive_extension(std::string_view name);

/// Whether some part of the path is what a file manager adds unasked: __MACOSX, .DS_Store, ._x,
/// Thumbs.db, desktop.ini.
bool is_litter(std::string_view path);

/// The regular files of a zip, tar, 7z or rar archive, in memory, sorted by name and without
/// litter. A link becomes a copy of what it names. Of two entries of one name the later counts.
///
/// Throws a UserError at `label`, which names the archive for people, if it is damaged, encrypted,
/// not an archive or past a limit, or if a name or a link leads out of it.
std::vector<NamedBlob> read_archive(const Blob& archive, const std::string& label,
                                    const ArchiveOptions& options = {});
std::vector<NamedBlob> read_archive(const fs::path& path, const ArchiveOptions& options = {});

/// Writes the same files into an empty folder, in bounded memory, and the folders that hold none.
/// It makes no symbolic link.
void unpack_archive(const Blob& archive, const std::string& label, const fs::path& folder,
                    const ArchiveOptions& options = {});

/// Removes from the files' names the leading folders that all of them share.
void strip_common_folder(std::vector<NamedBlob>& files);

/// The same files give the same bytes. Throws HostError.
void write_zip(const fs::path& path, const std::vector<NamedBlob>& files);
Blob make_zip(const std::vector<NamedBlob>& files);

}  // namespace gavel
