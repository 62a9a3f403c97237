#include "judge/package/archive.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive_reader.hpp"

namespace gavel {
namespace {

constexpr std::size_t kArchiveNameLimit = 1024;
constexpr int kLinkChainLimit = 40;

/// What an archive holds, by its headers alone. All is checked before any content is unpacked.
class ArchiveIndex {
 public:
  ArchiveIndex(const Blob& archive, std::string label, const ArchiveOptions& options)
      : label_(std::move(label)), options_(options) {
    ArchiveReader reader(archive, label_, options.name_encoding);
    Bytes size = 0;
    for (std::size_t position = 0; const auto entry = reader.next(); ++position) {
      count_entry();
      count_bytes(size, entry->declared_size);
      add(*entry, position);
    }
    for (const auto& [name, target] : links_) add_alias(name, name);
    check_folders();
  }

  /// The names under which each wanted entry appears, by its position in the archive.
  std::map<std::size_t, std::vector<std::string>> names() const {
    std::map<std::size_t, std::vector<std::string>> names;
    for (const auto& [name, position] : files_) names[position].push_back(name);
    for (const auto& [name, position] : aliases_) names[position].push_back(name);
    return names;
  }

  const std::set<std::string>& folders() const { return folders_; }

  void count_bytes(Bytes& total, Bytes more) const {
    if (more > options_.size_limit - total) {
      refuse(fmt::format("the archive unpacks to more than {}", format_bytes(options_.size_limit)),
             "Leave out its largest files.");
    }
    total += more;
  }

 private:
  [[noreturn]] void refuse(std::string message, std::string remedy) const {
    throw UserError({label_}, std::move(message), std::move(remedy));
  }

  [[noreturn]] void refuse_escape(const std::string& name) const {
    refuse(fmt::format("'{}' leads out of the archive", shortened(name, 200)),
           "Pack the files themselves, under relative names.");
  }

  void count_entry() {
    if (++entries_ > options_.entry_limit) {
      refuse(fmt::format("the archive has more than {} entries", options_.entry_limit),
             "Leave out what is not needed.");
    }
  }

  void check_length(const std::string& name) const {
    const auto parts = split(name, '/');
    if (name.size() > kArchiveNameLimit || parts.size() > kArchiveDepthLimit ||
        std::ranges::any_of(parts, [](const auto& part) { return part.size() > NAME_MAX; })) {
      refuse(fmt::format("the name '{}' is too long or too deep", shortened(name, 100)),
             fmt::format("Keep within {} folders, {} bytes a part and {} bytes in all.",
                         kArchiveDepthLimit, NAME_MAX, kArchiveNameLimit));
    }
  }

  static bool leads_out(const std::string& stored) {
    const std::vector<std::string> parts = split(stored, '/');
    const bool has_drive = !parts.empty() && parts[0].size() == 2 && parts[0][1] == ':';
    return stored.starts_with('/') || has_drive || std::ranges::count(parts, "..") > 0;
  }

  std::string clean_name(const std::string& stored) const {
    if (leads_out(stored)) refuse_escape(stored);
    std::vector<std::string> parts = split(stored, '/');
    std::erase_if(parts, [](const auto& part) { return part.empty() || part == "."; });
    std::string name = joined(parts, "/");
    check_length(name);
    return name;
  }

  void add(const ArchiveEntry& entry, std::size_t position) {
    const bool is_link = entry.kind == ArchiveEntry::Kind::SymbolicLink;
    if (options_.skip_links && (is_link || leads_out(entry.name))) return;
    const std::string name = clean_name(entry.name);
    const bool is_folder = entry.kind == ArchiveEntry::Kind::Folder;
    const std::string folder = is_folder ? name : fs::path(name).parent_path().string();
    if (!is_litter(folder)) folders_.insert(folder);
    if (is_folder || entry.kind == ArchiveEntry::Kind::Other || name.empty() || is_litter(name))
      return;
    files_.erase(name);
    links_.erase(name);
    if (entry.kind == ArchiveEntry::Kind::File) {
      files_[name] = position;
    } else if (is_link) {
      check_length(entry.target);
      links_[name] = entry.target;
    } else if (const auto original = files_.find(clean_name(entry.target));
               original != files_.end()) {
      files_[name] = original->second;
    }
  }

  /// Follows links as the kernel would, from the folder `place`.
  fs::path follow(fs::path place, const fs::path& path, const std::string& link, int& steps) const {
    if (path.is_absolute()) refuse_escape(link);
    for (const fs::path& part : path) {
      if (part.empty() || part == ".") continue;
      if (part == "..") {
        if (place.empty()) refuse_escape(link);
        place = place.parent_path();
      } else if (const auto found = links_.find((place / part).string()); found != links_.end()) {
        if (++steps > kLinkChainLimit) refuse_loop(link);
        place = follow(place, found->second, link, steps);
      } else {
        place /= part;
      }
    }
    return place;
  }

  [[noreturn]] void refuse_loop(const std::string& link) const {
    refuse(fmt::format("the link '{}' leads back to itself", link), "Remove it.");
  }

  /// Makes the file, or the files of the folder, that `link` leads to appear as `name`.
  void add_alias(const std::string& name, const std::string& link) {
    count_entry();
    check_length(name);
    int steps = 0;
    const std::string target = follow({}, link, link, steps).string();
    if (const auto file = files_.find(target); file != files_.end()) {
      aliases_[name] = file->second;
      return;
    }
    const std::string prefix = target + "/";
    if (target.empty() || link.starts_with(prefix)) refuse_loop(link);
    const auto add_members = [&](const auto& members) {
      for (auto member = members.lower_bound(prefix);
           member != members.end() && member->first.starts_with(prefix); ++member) {
        add_alias(name + member->first.substr(target.size()), member->first);
      }
    };
    add_members(files_);
    add_members(links_);
  }

  void check_folders() const {
    const auto check = [&](const std::string& name) {
      for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
        const std::string folder = name.substr(0, end);
        if (files_.contains(folder) || links_.contains(folder)) {
          refuse(fmt::format("'{}' is both a file and a folder", folder), "Rename one of them.");
        }
      }
    };
    for (const std::string& folder : folders_) check(folder + "/");
  }

  std::string label_;
  ArchiveOptions options_;
  std::size_t entries_ = 0;
  std::set<std::string> folders_;
  std::map<std::string, std::size_t> files_;
  std::map<std::string, std::string> links_;
  std::map<std::string, std::size_t> aliases_;
};

/// Pours an entry's content into its argument.
using Pour = std::function<void(const std::function<void(std::string_view)>&)>;

/// Returns the archive's folders.
std::set<std::string> for_each_archived_file(
    const Blob& archive, const std::string& label, const ArchiveOptions& options,
    const std::function<void(const std::vector<std::string>& names, bool executable,
                             const Pour& pour)>& visit) {
  const ArchiveIndex index(archive, label, options);
  const auto names = index.names();
  ArchiveReader reader(archive, label, options.name_encoding);
  Bytes size = 0;  // Headers can lie, so the content is counted too.
  for (std::size_t position = 0; const auto entry = reader.next(); ++position) {
    const auto wanted = names.find(position);
    if (wanted == names.end()) continue;
    visit(wanted->second, entry->executable, [&](const auto& take) {
      reader.read([&](std::string_view bytes) {
        index.count_bytes(size, bytes.size());
        take(bytes);
      });
    });
  }
  return index.folders();
}

}  // namespace

std::string without_archive_extension(std::string_view name) {
  const std::string lower = lowercase(name);
  for (const std::string_view extension :
       {".zip", ".kpp", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz"}) {
    if (lower.ends_with(extension))
      return std::string(name.substr(0, name.size() - extension.size()));
  }
  return std::string(name);
}

bool has_archive_extension(std::string_view name) {
  return without_archive_extension(name).size() < name.size();
}

bool is_litter(std::string_view path) {
  return std::ranges::any_of(split(lowercase(path), '/'), [](const std::string& part) {
    return part == "__macosx" || part == ".ds_store" || part.starts_with("._") ||
           part == "thumbs.db" || part == "desktop.ini";
  });
}

std::vector<NamedBlob> read_archive(const Blob& archive, const std::string& label,
                                    const ArchiveOptions& options) {
  std::vector<NamedBlob> files;
  for_each_archived_file(archive, label, options,
                         [&](const auto& names, bool executable, const Pour& pour) {
                           std::string text;
                           pour([&](std::string_view bytes) { text += bytes; });
                           const Blob content = Blob::of_text(std::move(text));
                           for (const std::string& name : names)
                             files.push_back({name, content, executable});
                         });
  std::ranges::sort(files, {}, &NamedBlob::name);
  return files;
}

std::vector<NamedBlob> read_archive(const fs::path& path, const ArchiveOptions& options) {
  if (std::error_code error;
      !fs::is_regular_file(path, error) || ::access(path.c_str(), R_OK) != 0) {
    throw UserError({path.string()}, "there is no readable file of this name", "Check the path.");
  }
  return read_archive(Blob::of_file(path), path.string(), options);
}

void unpack_archive(const Blob& archive, const std::string& label, const fs::path& folder,
                    const ArchiveOptions& options) {
  const auto folders = for_each_archived_file(
      archive, label, options, [&](const auto& names, bool executable, const Pour& pour) {
        for (const std::string& name : names) fs::create_directories((folder / name).parent_path());
        const fs::path first = folder / names.front();
        const UniqueFd fd(::open(first.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                 executable ? 0755 : 0644));
        if (!fd) throw_errno("create " + first.string());
        pour([&](std::string_view bytes) { write_all(fd.get(), bytes); });
        for (std::size_t i = 1; i < names.size(); ++i)
          fs::create_hard_link(first, folder / names[i]);
      });
  for (const std::string& name : folders) fs::create_directories(folder / name);
}

void strip_common_folder(std::vector<NamedBlob>& files) {
  while (!files.empty()) {
    const std::string folder = files[0].name.substr(0, files[0].name.find('/')) + "/";
    const auto is_inside = [&](const NamedBlob& file) { return file.name.starts_with(folder); };
    if (!std::ranges::all_of(files, is_inside)) return;
    for (NamedBlob& file : files) file.name.erase(0, folder.size());
  }
}

}  // namespace gavel
