#include "judge/package/package_files.hpp"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "judge/base/cache.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"

namespace gavel {
namespace {

bool is_ignored_entry(const std::string& part) {
  return part.starts_with('.') || part.ends_with('~') || part == "__pycache__" || is_litter(part);
}

/// The nearest folder around this one that is a repository's or a contest's; else itself.
fs::path checkout_around(const fs::path& folder) {
  const auto holds = [](const fs::path& place, std::initializer_list<const char*> names) {
    std::error_code error;
    return std::ranges::any_of(names, [&](auto name) { return fs::exists(place / name, error); });
  };
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (holds(above, {".git", ".hg", ".svn"})) return above;
  }
  const fs::path parent = folder.parent_path();
  return holds(parent, {"contest.yaml", "problems.yaml"}) ? parent : folder;
}

Blob converted_to_unix_lines(const Blob& text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (text.read(kMark.size()) != kMark && !holds_byte(text, '\r')) return text;
  const std::string whole = text.read();
  const std::size_t start = whole.starts_with(kMark) ? kMark.size() : 0;
  return Blob::of_text(replaced(std::string_view(whole).substr(start), "\r\n", "\n"));
}

}  // namespace

struct PackageFiles::ReadNames {
  std::mutex mutex;
  std::set<std::string> paths;  ///< Whole paths, of files and of folders.
};

PackageFiles::PackageFiles(const fs::path& root, const fs::path& link_limit, std::string label,
                           std::shared_ptr<const void> keep_alive)
    : root_(fs::canonical(root)),
      link_limit_(fs::canonical(link_limit)),
      label_(std::move(label)),
      keep_alive_(std::move(keep_alive)),
      read_(std::make_shared<ReadNames>()) {}

PackageFiles PackageFiles::open(const fs::path& path, Links links) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const std::string label = path.string();
  if (!fs::is_directory(status) && !fs::is_regular_file(status)) {
    throw UserError({label}, "there is no such folder or archive", "Check the path.");
  }
  if (::access(path.c_str(), R_OK) != 0) {
    throw UserError({label}, "you may not read this", "Check its permissions.");
  }
  if (fs::is_directory(status)) {
    const fs::path limit = links == Links::Inside ? path : checkout_around(fs::canonical(path));
    return {path, limit, label, nullptr};
  }

  const Blob archive = Blob::of_file(path);
  const std::string key = Hash().field("unpacked archive 1").field(archive.hash()).finish();
  const auto folder = Cache().folder(key, [&](const fs::path& empty) {
    unpack_archive(archive, label, empty,
                   {.size_limit = kPackageSizeLimit, .entry_limit = kPackageFileLimit});
  });
  return {*folder, *folder, label, folder};
}

PackageFiles PackageFiles::below(const std::string& folder) const {
  return {resolve(folder), link_limit_, where(folder).file, keep_alive_};
}

bool PackageFiles::has_file(const std::string& name) const {
  return has(name) && !has_folder(name);
}

bool PackageFiles::has_folder(const std::string& name) const {
  std::error_code error;
  return fs::is_directory(root_ / name, error);
}

bool PackageFiles::has(const std::string& name) const {
  std::error_code error;
  return fs::exists(fs::symlink_status(root_ / name, error));
}

bool PackageFiles::is_inside(const std::string& name) const {
  std::error_code error;
  const fs::path real = fs::canonical(root_ / name, error);
  return !error && may_follow(real);
}

bool PackageFiles::may_follow(const fs::path& real) const {
  if (is_within(real, root_)) return true;
  // Hidden files, such as .git/config, may hold the user's secrets.
  return is_within(real, link_limit_) &&
         ("/" + real.lexically_relative(link_limit_).string()).find("/.") == std::string::npos;
}

fs::path PackageFiles::resolve(const std::string& name) const {
  std::error_code error;
  fs::path real = fs::canonical(root_ / name, error);
  if (error && has(name)) {
    throw UserError(where(name), "this link leads to nothing", "Restore its target, or remove it.");
  }
  if (error) throw UserError(where(name), "there is no such file", "Add it, or correct the name.");
  if (!may_follow(real)) {
    throw UserError(where(name), "this leads out of the problem's folder",
                    "Put a copy of the file itself here.");
  }
  if (::access(real.c_str(), R_OK) != 0) {
    throw UserError(where(name), "you may not read this", "Check its permissions.");
  }
  return real;
}

std::vector<std::string> PackageFiles::entries(const std::string& folder) const {
  std::vector<std::string> names;
  if (!has_folder(folder)) return names;
  for (const fs::directory_entry& entry : fs::directory_iterator(resolve(folder))) {
    const std::string part = entry.path().filename().string();
    if (!is_ignored_entry(part)) names.push_back(child_name(folder, part));
  }
  std::ranges::sort(names);
  return names;
}

void PackageFiles::collect(const std::string& folder, std::vector<fs::path>& open_folders,
                           std::vector<std::string>& names) const {
  const fs::path real = resolve(folder);
  if (std::ranges::count(open_folders, real) > 0) {
    throw UserError(where(folder), "this link leads back to a folder that holds it", "Remove it.");
  }
  open_folders.push_back(real);
  for (const std::string& name : entries(folder)) {
    if (names.size() >= kPackageFileLimit) {
      throw UserError(where(""),
                      fmt::format("there are more than {} files here", kPackageFileLimit),
                      "Name the folder of one problem or program.");
    }
    if (has_folder(name)) {
      collect(name, open_folders, names);
    } else {
      names.push_back(name);
    }
  }
  open_folders.pop_back();
}

std::vector<std::string> PackageFiles::files_below(const std::string& folder) const {
  std::vector<std::string> names;
  std::vector<fs::path> open_folders;
  if (has_folder(folder)) collect(folder, open_folders, names);
  return names;
}

Blob PackageFiles::blob(const std::string& name) const {
  const fs::path real = resolve(name);
  if (!fs::is_regular_file(real)) {
    throw UserError(where(name), "this is not a regular file", "Put a file here.");
  }
  const std::lock_guard lock(read_->mutex);
  read_->paths.insert({(root_ / name).native(), real.native()});
  return Blob::of_file(real, keep_alive_);
}

std::string PackageFiles::text(const std::string& name, Bytes limit) const {
  const Blob content = blob(name);
  if (content.size() > limit) {
    throw UserError(where(name), fmt::format("this file is larger than {}", format_bytes(limit)),
                    "Make it smaller.");
  }
  return content.read();
}

Yaml PackageFiles::yaml(const std::string& name, DuplicateKeys duplicates) const {
  return parse_yaml(text(name, kYamlSizeLimit), where(name).file, duplicates);
}

NamedBlob PackageFiles::named(const std::string& name, std::string as) const {
  const Blob content = blob(name);
  const fs::perms permissions = fs::status(content.path()).permissions();
  return {std::move(as), content, (permissions & fs::perms::owner_exec) != fs::perms::none};
}

std::vector<NamedBlob> PackageFiles::contents(const std::string& folder) const {
  std::vector<NamedBlob> files;
  for (const std::string& name : files_below(folder)) {
    files.push_back(named(name, name.substr(folder.empty() ? 0 : folder.size() + 1)));
  }
  return files;
}

Location PackageFiles::where(const std::string& name) const {
  return {name.empty() ? label_ : (fs::path(label_) / name).lexically_normal().string()};
}

void PackageFiles::mark_as_read(const std::string& name) const {
  const std::lock_guard lock(read_->mutex);
  read_->paths.insert((root_ / name).native());
}

std::vector<std::string> PackageFiles::unread_files() const {
  const std::lock_guard lock(read_->mutex);
  std::vector<std::string> names;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied),
       end;
       entry != end && names.size() < kPackageFileLimit; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (is_ignored_entry(path.filename()) || read_->paths.contains(path.native())) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(error)) {
      names.push_back(path.lexically_relative(root_));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string base_name_of(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

std::string parent_name(const std::string& name) { return fs::path(name).parent_path().string(); }

std::string last_name(const std::string& name) { return name.substr(name.rfind('/') + 1); }

std::string extension_of(const std::string& name) {
  return lowercase(fs::path(name).extension().string());
}

std::string stem_of(const std::string& name) { return fs::path(name).stem().string(); }

std::string child_name(const std::string& folder, const std::string& name) {
  return folder.empty() ? name : folder + "/" + name;
}

bool is_under(const std::string& name, const std::string& folder) {
  return folder.empty() || name == folder || name.starts_with(folder + "/");
}

bool name_precedes(const std::string& left, const std::string& right) {
  const auto rank = [](char c) { return c == '/' ? -1 : static_cast<unsigned char>(c); };
  return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

bool is_portable_name(const std::string& part) {
  const auto is_allowed = [](unsigned char c) {
    return (c < 0x80 && std::isalnum(c) != 0) || c == '_' || c == '.' || c == '-';
  };
  return !part.empty() && part[0] != '.' && part[0] != '-' && std::ranges::all_of(part, is_allowed);
}

bool holds_byte(const Blob& file, char byte) {
  std::string piece(std::min(file.size(), 256 * kKiB), '\0');
  for (const Blob::Reader next = file.reader(); !piece.empty();) {
    piece.resize(next(piece));
    if (piece.find(byte) != std::string::npos) return true;
  }
  return false;
}

Blob with_unix_lines(const Blob& text) {
  return Blob::deferred([text] { return converted_to_unix_lines(text); });
}

}  // namespace gavel
