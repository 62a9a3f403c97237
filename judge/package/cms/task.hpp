#pragma once

#include "judge/package/reading.hpp"

// Tasks that are judged as CMS judges them. The readers throw UserError.
namespace gavel {

/// CMS's italy_yaml format.
bool is_italian_task(const PackageFiles& files);
Problem read_italian_task(const PackageFiles& files);
/// Reads the tests and the scoring. The jury and the solutions must have been read.
void read_italian_tests(const PackageFiles& files, const Yaml& settings, Problem& problem);

/// A TPS repository, or its export for CMS.
bool is_tps_task(const PackageFiles& files);
Problem read_tps_task(const PackageFiles& files);

/// A native folder whose gavel.yaml has `communication`, `output_only` or `cms`.
bool is_native_task(const PackageFiles& files);
Problem read_native_task(const PackageFiles& files);

// What they share.

/// For the jury's programs of an output-only task that states no time limit.
inline constexpr Duration kOutputOnlyTimeLimit = std::chrono::seconds(60);

/// In check/: makes a checker of another protocol speak CMS's. An export writes it.
inline constexpr const char* kCmsAdapterName = "gavel_adapter.cpp";

/// The arguments that make the built-in comparison act as CMS's.
inline const std::vector<std::string> kCmsComparison = {"lines", "case_sensitive"};

/// A scored problem whose C and C++ solutions are compiled with EVAL defined.
Problem new_cms_task();

struct Subtask {
  std::string name;
  double points = 0;
  std::vector<std::size_t> tests;  ///< Indices. A test may be in several subtasks.
};

/// Gives each subtask a copy of its tests, as secret/SUBTASK/TEST. The jury must have been read.
void add_subtasks(Problem& problem, const std::vector<Test>& tests,
                  const std::vector<Subtask>& subtasks, const Location& where,
                  Aggregation aggregation = Aggregation::Min);
/// For a task without subtasks: the tests share `total` equally.
void add_summed_tests(Problem& problem, std::vector<Test> tests, double total,
                      const Location& where);
/// The group that `add_subtasks` makes of a subtask of this name.
std::string subtask_group(const std::string& name);

/// Of these files, includes STEM.EXT and the headers with the submissions in that language, and
/// allows no other language. Does nothing if there is no such source.
void add_graders(Problem& problem, const std::vector<NamedBlob>& files, const std::string& stem,
                 const std::string& task_name);
/// The language that a grader of this name is for; empty if none.
std::string grader_language(const std::string& name);

/// The name, in a folder, of the source STEM.EXT, or else of the executable STEM; empty if none.
std::string find_program(const PackageFiles& files, const std::string& folder,
                         const std::string& stem);
/// `read_jury_program`, also for a script that has no extension.
Program read_task_program(const PackageFiles& files, const std::string& name);

/// Throws UnsupportedProblem for more copies than Gavel runs.
int read_copy_count(const Yaml* count);

/// The code of a language by the name that italy_yaml gives to its statement: "english" to "en".
const std::map<std::string, std::string>& statement_languages();

}  // namespace gavel
