#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/base/yaml.hpp"

namespace gavel {

inline constexpr Bytes kPackageSizeLimit = 4 * kGiB;  ///< Of an archive, unpacked.
inline constexpr std::size_t kPackageFileLimit = 100'000;

/// The files of a problem, whether it is a folder or an archive. Names are relative, with '/'
/// between folders, and "" is the top. A link is followed only as far as `Links` allows.
class PackageFiles {
 public:
  /// How far a link in a folder may lead. One in an archive never leads out of the archive.
  enum class Links {
    Inside,
    /// To any file that is not hidden in the repository or the contest's folder around it.
    WithinCheckout,
  };

  /// An archive is unpacked into the cache. Throws UserError.
  static PackageFiles open(const fs::path& path, Links links = Links::Inside);
  /// A subfolder, as a package of its own.
  PackageFiles below(const std::string& folder) const;

  bool has_file(const std::string& name) const;
  bool has_folder(const std::string& name) const;
  /// Whether the name exists. A link that leads nowhere exists too.
  bool has(const std::string& name) const;
  /// Whether it exists and, with links followed, lies where links may lead.
  bool is_inside(const std::string& name) const;

  /// The whole names of a folder's entries, sorted, without hidden files, editors' backups and
  /// litter. Empty if there is no such folder.
  std::vector<std::string> entries(const std::string& folder) const;
  /// Like `entries`, but lists everything except folders, at any depth.
  std::vector<std::string> files_below(const std::string& folder) const;

  /// These throw UserError for what is missing, not a regular file, or outside the package.
  Blob blob(const std::string& name) const;
  std::string text(const std::string& name, Bytes limit = 64 * kMiB) const;
  Yaml yaml(const std::string& name, DuplicateKeys duplicates = DuplicateKeys::KeepLast) const;
  NamedBlob named(const std::string& name, std::string as) const;
  /// `files_below`, named relative to the folder.
  std::vector<NamedBlob> contents(const std::string& folder) const;

  /// As the user would spell it: "maze.zip/problem.yaml".
  Location where(const std::string& name) const;

  /// Keeps a file, or all in a folder, out of `unread_files`.
  void mark_as_read(const std::string& name) const;
  /// The files that no reader asked for, without hidden files and litter (see `is_litter`).
  std::vector<std::string> unread_files() const;

 private:
  struct ReadNames;

  PackageFiles(const fs::path& root, const fs::path& link_limit, std::string label,
               std::shared_ptr<const void> keep_alive);
  bool may_follow(const fs::path& real) const;
  fs::path resolve(const std::string& name) const;
  void collect(const std::string& folder, std::vector<fs::path>& open_folders,
               std::vector<std::string>& names) const;

  fs::path root_;
  fs::path link_limit_;  ///< The folder that links may not leave.
  std::string label_;
  std::shared_ptr<const void> keep_alive_;
  std::shared_ptr<ReadNames> read_;
};

/// The last part of a user's path, also where that is spelled "." or "maze/".
std::string base_name_of(const fs::path& path);
/// Of "a/b.c.in": "a", "b.c.in", ".in" in lower case, and "b.c".
std::string parent_name(const std::string& name);
std::string last_name(const std::string& name);
std::string extension_of(const std::string& name);
std::string stem_of(const std::string& name);
/// "a/b", or "b" if `folder` is empty.
std::string child_name(const std::string& folder, const std::string& name);
/// Whether `name` is `folder` or lies below it.
bool is_under(const std::string& name, const std::string& folder);
/// The order of the package format: by bytes, folder by folder.
bool name_precedes(const std::string& left, const std::string& right);
/// Whether the package format allows this as one part of a name.
bool is_portable_name(const std::string& part);

bool holds_byte(const Blob& file, char byte);
/// The text without a byte-order mark, and with each CR LF turned into a line feed. `text` is not
/// read until the result is.
Blob with_unix_lines(const Blob& text);

}  // namespace gavel
