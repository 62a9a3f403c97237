#include "judge/classroom/hand_in.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/classroom/student_files.hpp"
#include "judge/package/archive.hpp"

namespace gavel {
namespace {

constexpr int kWrapperLimit = 8;

/// An upload, and the student that its file name points to.
struct ClassEntry {
  Upload upload;
  DownloadName owner;
};

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool holds_files(const fs::path& path) {
  return is_folder(path) || has_archive_extension(path.filename().string());
}

bool is_from_moodle(const fs::path& path) {
  const auto name = parse_download_name(path.filename().string());
  return name && name->platform == Platform::Moodle;
}

class ClassReader {
 public:
  ClassReader(const ClassFiles& files, const ProblemNames& problems)
      : files_(files), problems_(problems) {
    for (const fs::path& path : files.ignored) ignored_.insert(fs::weakly_canonical(path));
  }

  std::vector<ClassEntry> read() {
    std::vector<fs::path> paths = open(fs::weakly_canonical(files_.path), files_.path.string());
    for (int depth = 0; depth < kWrapperLimit && paths.size() == 1; ++depth) {
      std::vector<fs::path> inner = unwrap(paths[0]);
      if (inner.empty()) break;
      paths = std::move(inner);
    }
    for (const fs::path& path : paths) add_top_entry(path);
    return std::move(entries_);
  }

 private:
  std::vector<fs::path> open(const fs::path& path, const std::string& label) {
    fs::path folder = path;
    if (!is_folder(path)) {
      folder = files_.scratch / fmt::format("class-{}", ++archives_);
      unpack_upload(path, label, folder,
                    {kClassArchiveSizeLimit, kClassArchiveEntryLimit, files_.name_encoding});
    }
    std::vector<fs::path> paths = list_folder(folder, label);
    std::erase_if(paths, [&](const fs::path& member) { return ignored_.contains(member); });
    return paths;
  }

  /// The members of a folder or archive. Empty for any other file, and for a broken archive, which
  /// is reported later in its student's row.
  std::vector<fs::path> try_to_open(const fs::path& path) {
    if (!holds_files(path)) return {};
    try {
      return open(path, path.filename().string());
    } catch (const UserError&) {
      return {};
    }
  }

  /// The members of a folder or archive that merely wraps the class. Empty if it is the work of the
  /// class's only student.
  std::vector<fs::path> unwrap(const fs::path& path) {
    if (parse_download_name(path.filename().string()) || problem_of_folder(path)) return {};
    std::vector<fs::path> members = try_to_open(path);
    return is_one_project(members) ? std::vector<fs::path>() : members;
  }

  bool is_one_project(const std::vector<fs::path>& members) const {
    std::set<std::string> stems;
    for (const fs::path& member : members) stems.insert(name_key(member.stem().string()));
    const bool usual =
        stems.contains("main") || stems.contains("src") || stems.contains("solution");
    return (usual && stems.size() <= 4) || are_named_after_problems(members);
  }

  bool are_named_after_problems(const std::vector<fs::path>& members) const {
    return std::ranges::all_of(members, [&](const fs::path& member) {
      return !holds_files(member) && problems_.named(member.stem().string());
    });
  }

  std::optional<std::size_t> problem_of_folder(const fs::path& path) const {
    if (problems_.size() < 2 || !holds_files(path)) return std::nullopt;
    return problems_.named(without_archive_extension(path.filename().string()));
  }

  /// A folder may hold all students' work on one problem, or Moodle's download for one section.
  void add_top_entry(const fs::path& path) {
    const std::optional<std::size_t> problem = problem_of_folder(path);
    if (problem || (is_folder(path) && !is_from_moodle(path))) {
      const std::vector<fs::path> members = try_to_open(path);
      // A student's name may equal a problem's name. The folder is then the student's if its files
      // are named after problems.
      const bool is_a_students =
          members.empty() ? !is_folder(path) : are_named_after_problems(members);
      if ((problem && !is_a_students) || std::ranges::count_if(members, is_from_moodle) > 1) {
        for (const fs::path& member : members) add_entry(member, problem);
        return;
      }
    }
    add_entry(path, std::nullopt);
  }

  void add_entry(const fs::path& path, std::optional<std::size_t> problem) {
    const std::optional<DownloadName> name = parse_download_name(path.filename().string());
    entries_.push_back({{path, name ? name->file : "", problem}, name.value_or(DownloadName())});
  }

  const ClassFiles& files_;
  const ProblemNames& problems_;
  std::set<fs::path> ignored_;
  int archives_ = 0;
  std::vector<ClassEntry> entries_;
};

/// Treats names that only resemble Canvas's as plain file names. Canvas gives each file its own
/// number, so `hw_1_2_ada.cpp` and `hw_1_2_bo.cpp` are not from Canvas. Nor are
/// `lab_3_2501_ada.cpp` and `lab_3_2502_bo.cpp`, since the whole class would then be user 3.
void undo_false_canvas_names(std::vector<ClassEntry>& entries) {
  std::map<std::pair<std::string, std::string>, std::set<std::string>> files;
  std::set<std::string> users;
  for (const auto& [upload, owner] : entries) {
    if (owner.attachment.empty()) continue;
    users.insert(owner.id);
    files[{owner.id, owner.attachment}].insert(without_archive_extension(owner.file));
  }
  const bool numbers_the_task = users.size() == 1 && users.begin()->size() <= 2;
  for (auto& [upload, owner] : entries) {
    if (owner.attachment.empty()) continue;
    if (numbers_the_task || files[{owner.id, owner.attachment}].size() > 1) owner = {};
  }
}

/// Takes the student's name from the file's name, without its extension and any problem's name.
void name_after_file(ClassEntry& entry, const ProblemNames& problems) {
  const fs::path& path = entry.upload.path;
  const std::string file = path.filename().string();
  const bool packed = holds_files(path);
  std::string student = packed ? without_archive_extension(file) : path.stem().string();
  entry.upload.name = packed ? "" : file;
  const auto mention = problems.size() > 1 ? problems.find(student) : std::nullopt;
  // A folder's name is left alone: "Ada A" may be a student where "A" is a problem.
  if (mention && !is_folder(path) && !entry.upload.problem) {
    const std::string rest = student.substr(0, mention->begin) + student.substr(mention->end);
    const std::vector<NameWord> words = words_of_name(rest);
    if (!words.empty()) student = rest.substr(words[0].begin, words.back().end - words[0].begin);
    if (packed) entry.upload.name = file;
  }
  entry.owner.student = student;
}

/// Whether another file mentions this one with its number, as in `#include "part-1.h"`. The number
/// is then the student's own, and was not added by Canvas.
bool is_used_with_its_number(const Upload& upload, const std::vector<Upload>& uploads) {
  return std::ranges::any_of(uploads, [&](const Upload& other) {
    std::error_code error;
    return &other != &upload && fs::is_regular_file(fs::symlink_status(other.path, error)) &&
           Blob::of_file(other.path).read(kMiB).find(fs::path(upload.name).stem()) !=
               std::string::npos;
  });
}

/// Restores the names under which a student's files refer to each other.
void remove_upload_numbers(std::vector<Upload>& uploads, const ProblemNames& problems) {
  std::map<std::string, int> uses;
  for (const Upload& upload : uploads) ++uses[without_upload_number(upload.name)];
  for (Upload& upload : uploads) {
    const std::string plain = without_upload_number(upload.name);
    const auto problem = problems.find_in_path(upload.name);
    if (plain == upload.name || is_used_with_its_number(upload, uploads)) continue;
    if (uses[plain] == 1 && (!problem || problem == problems.find_in_path(plain))) {
      upload.name = plain;
    }
  }
}

std::vector<HandIn> group_by_student(const std::vector<ClassEntry>& entries) {
  // Moodle gives a student a new number for each problem. So uploads are grouped by name, and
  // numbers only separate students who share a name.
  std::map<std::pair<std::string, std::optional<std::size_t>>, std::set<std::string>> ids;
  std::set<std::string> namesakes;
  for (const auto& [upload, owner] : entries) {
    auto& seen = ids[{owner.student, upload.problem}];
    seen.insert(owner.id);
    if (seen.size() > 1) namesakes.insert(owner.student);
  }
  std::map<std::pair<std::string, std::string>, HandIn> students;
  for (const auto& [upload, owner] : entries) {
    const bool by_name = owner.platform == Platform::Moodle && !namesakes.contains(owner.student);
    HandIn& hand_in = students[{owner.student, by_name ? "" : owner.id}];
    if (hand_in.uploads.empty()) hand_in = {{owner.student, owner.id}, owner.platform};
    hand_in.uploads.emplace_back(upload).download = owner;
  }
  std::vector<HandIn> hand_ins;
  for (auto& [key, hand_in] : students) hand_ins.push_back(std::move(hand_in));
  return hand_ins;
}

}  // namespace

std::vector<HandIn> find_hand_ins(const ClassFiles& files, const ProblemNames& problems) {
  if (std::error_code error; !fs::exists(files.path, error)) {
    throw UserError({files.path.string()}, "there is no folder or archive of this name",
                    "Check the path.");
  }
  std::vector<ClassEntry> entries = ClassReader(files, problems).read();
  undo_false_canvas_names(entries);
  for (ClassEntry& entry : entries) {
    if (entry.owner.platform == Platform::None) name_after_file(entry, problems);
  }
  std::vector<HandIn> hand_ins = group_by_student(entries);
  for (HandIn& hand_in : hand_ins) {
    if (hand_in.platform == Platform::Canvas) remove_upload_numbers(hand_in.uploads, problems);
  }
  return hand_ins;
}

void put_in_order(std::vector<HandIn>& hand_ins) {
  std::multimap<std::tuple<std::string, std::string, std::string>, HandIn> sorted;
  std::map<std::string, int> bearers;
  for (HandIn& hand_in : hand_ins) {
    const Student student = hand_in.student;
    std::string key;
    for (const NameWord& word : words_of_name(student.name)) {
      key += fmt::format("{:0>{}} ", word.key, parse_integer(word.key) ? 20 : 0);  // 9 before 10.
    }
    ++bearers[name_key(slug_of(student.name))];
    sorted.emplace(std::tuple(without_accents(key), student.name, student.id), std::move(hand_in));
  }
  hand_ins.clear();
  // Slugs must differ in more than letter case, since the pages may be copied to Windows or macOS.
  std::set<std::string> taken;
  for (auto& [key, hand_in] : sorted) {
    Student& student = hand_in.student;
    std::string stem = slug_of(student.name);
    if (bearers[name_key(stem)] > 1 && !student.id.empty()) stem += "-" + slug_of(student.id);
    student.slug = stem;
    for (int copy = 2; !taken.insert(name_key(student.slug)).second; ++copy) {
      student.slug = fmt::format("{}-{}", stem, copy);
    }
    hand_ins.push_back(std::move(hand_in));
  }
}

}  // namespace gavel
