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

bool holds_tests(const fs::path& folder) {
  try {
    return fs::is_directory(folder) && !load_problem(folder).tests.empty();
  } catch (const UserError&) {
    return false;
  }
}

/// The problems of the assignment: the folders in `path`, or `path` itself if it is one problem.
std::vector<fs::path> find_parts(const fs::path& path, std::vector<Diagnostic>& warnings) {
  if (std::error_code error; !fs::is_directory(path, error) || looks_like_problem(path))
    return {path};
  std::vector<fs::path> parts;
  std::vector<fs::path> others;
  for (const fs::path& entry : list_folder(path, path.string())) {
    (looks_like_problem(entry) ? parts : others).push_back(entry);
  }
  const auto group = std::ranges::find_if(parts, is_group_of_tests);
  if (group != parts.end() && !std::ranges::all_of(parts, is_group_of_tests)) {
    warnings.push_back({{group->string()},
                        "this is named like a group of tests, so the folders beside it are all "
                        "taken for one problem",
                        "If they are several problems, rename it.",
                        Severity::Warning});
  }
  if (parts.empty() || group != parts.end()) return {path};
  for (const fs::path& other : others) {
    if (!holds_tests(other)) continue;
    warnings.push_back({{other.string()},
                        "this holds tests, but is left out of the assignment",
                        "If it is a problem, put its tests directly in it, or in tests/.",
                        Severity::Warning});
  }
  return parts;
}

}  // namespace

Assignment load_assignment(const fs::path& path, const LoadOptions& options) {
  Assignment assignment;
  const std::vector<fs::path> parts = find_parts(path, assignment.warnings);
  std::set<std::string> ids;
  assignment.problems = load_supported_problems(parts, options, assignment.warnings);
  for (const Problem& problem : assignment.problems) {
    const std::string& id = problem.id;
    if (!ids.insert(name_key(id)).second) {
      throw UserError({problem.root.string()},
                      "another problem of the assignment is also called " + id,
                      "Rename or remove one: students' files are matched to problems by name.");
    }
  }
  assignment.title = assignment.problems.size() == 1 ? title_of(assignment.problems[0])
                                                     : fs::canonical(path).filename().string();
  return assignment;
}

}  // namespace gavel
