#include "judge/classroom/assignment.hpp"

#include <algorithm>
#include <set>

#include "judge/base/text.hpp"
#include "judge/classroom/student_files.hpp"

namespace gavel {
namespace {

/// `subtask1/` and `subtask2/` are the tests of one problem, not two problems.
bool is_group_of_tests(const fs::path& folder) {
  static const std::set<std::string> words = {"sample", "samples", "examples", "public", "secret",
                                              "hidden", "private", "subtask",  "group"};
  const std::vector<NameWord> name = words_of_name(folder.filename().string());
  const bool numbered = name.size() == 2 && parse_integer(name[1].key);
  return (name.size() == 1 || numbered) && words.contains(name[0].key);
}

}  // namespace

Assignment load_assignment(const fs::path& path, const LoadOptions& options) {
  std::vector<fs::path> parts;
  if (std::error_code error; fs::is_directory(path, error) && !looks_like_problem(path)) {
    parts = list_folder(path, path.string());
    std::erase_if(parts, [](const fs::path& part) { return !looks_like_problem(part); });
  }
  if (parts.empty() || std::ranges::any_of(parts, is_group_of_tests)) parts = {path};

  Assignment assignment;
  std::set<std::string> ids;
  for (const fs::path& part : parts) {
    assignment.problems.push_back(load_problem(part, options));
    const std::string& id = assignment.problems.back().id;
    if (!ids.insert(name_key(id)).second) {
      throw UserError({part.string()}, "another problem of the assignment is also called " + id,
                      "Rename or remove one: students' files are matched to problems by name.");
    }
  }
  assignment.title = parts.size() == 1 ? title_of(assignment.problems[0])
                                       : fs::canonical(path).filename().string();
  return assignment;
}

}  // namespace gavel
