#include "judge/package/cms/task.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

constexpr Bytes kOutputLimitForUnmadeAnswers = 256 * kMiB;

/// `groups` are those below `secret`.
void finish_task_tests(Problem& problem, std::vector<Group> groups, double total,
                       const Location& where) {
  if (problem.tests.empty()) {
    throw UnsupportedProblem(where, "this task has no tests", "Generate them first.");
  }
  Bytes largest = 0;
  for (Test& test : problem.tests) {
    const bool has_jury = problem.interactor || !problem.checkers.empty();
    if (!has_jury) test.checker_args = kCmsComparison;
    if (!test.answer && problem.communication && problem.checkers.empty()) test.answer = Blob();
    largest =
        std::max(largest, test.answer ? test.answer->size() : kOutputLimitForUnmadeAnswers / 2);
  }
  fit_output_limit(problem, largest);
  // A manager may pass a whole dialogue on to the checker.
  problem.limits.validation_output = problem.limits.output;
  if (!problem.limits.time && problem.output_only) problem.limits.time = kOutputOnlyTimeLimit;
  groups.insert(groups.begin(),
                {.name = "secret", .aggregation = Aggregation::Sum, .max_score = total});
  set_scored_groups(problem, std::move(groups));
}

}  // namespace

Problem new_cms_task() {
  Problem problem{.scored = true};
  problem.time_rules.strict_margins = false;
  for (const char* language : {"c", "cpp"}) {
    problem.coursework.compiler_flags[language] = {"-O2", "-DEVAL"};
  }
  return problem;
}

std::string subtask_group(const std::string& name) { return "secret/" + portable_name(name); }

void add_subtasks(Problem& problem, const std::vector<Test>& tests,
                  const std::vector<Subtask>& subtasks, const Location& where,
                  Aggregation aggregation) {
  // Without a jury there are no parts of a score.
  if (!problem.interactor && problem.checkers.empty()) aggregation = Aggregation::PassFail;
  std::vector<Group> groups;
  std::set<std::size_t> used;
  double total = 0;
  for (const Subtask& subtask : subtasks) {
    const std::string group = subtask_group(subtask.name);
    if (subtask.tests.empty() || std::ranges::count(groups, group, &Group::name) > 0) {
      throw UserError(where,
                      fmt::format("the subtask '{}' {}", subtask.name,
                                  subtask.tests.empty() ? "has no tests" : "is there twice"),
                      "Give each subtask a name of its own and at least one test.");
    }
    groups.push_back({group, "secret", aggregation, subtask.points});
    total += subtask.points;
    for (const std::size_t index : std::set(subtask.tests.begin(), subtask.tests.end())) {
      Test& copy = problem.tests.emplace_back(tests.at(index));
      copy.name = child_name(group, copy.name);
      copy.sample = used.insert(index).second && copy.sample;
    }
    if (problem.tests.size() > kPackageFileLimit) {
      throw UserError(where, fmt::format("the subtasks have over {} tests", kPackageFileLimit),
                      "List fewer.");
    }
  }
  if (used.size() < tests.size()) {
    add_unused(problem, where, counted(tests.size() - used.size(), "test") + " in no subtask",
               "only the tests of subtasks are run");
  }
  finish_task_tests(problem, std::move(groups), total, where);
}

void add_summed_tests(Problem& problem, std::vector<Test> tests, double total,
                      const Location& where) {
  problem.tests = std::move(tests);
  for (Test& test : problem.tests) test.name = "secret/" + test.name;
  finish_task_tests(problem, {}, total, where);
}

std::string grader_language(const std::string& name) {
  static const std::map<std::string, std::string> languages = {
      {".c", "c"},       {".cpp", "cpp"}, {".java", "java"}, {".py", "python3"}, {".pas", "pascal"},
      {".cs", "csharp"}, {".rs", "rust"}, {".go", "go"},     {".kt", "kotlin"}};
  const auto found = languages.find(extension_of(name));
  return found == languages.end() ? "" : found->second;
}

void add_graders(Problem& problem, const std::vector<NamedBlob>& files, const std::string& stem,
                 const std::string& task_name) {
  for (const NamedBlob& grader : files) {
    const std::string language = grader_language(grader.name);
    if (stem_of(grader.name) != stem || language.empty()) continue;
    problem.languages.push_back(language);
    problem.submission_stem = portable_name(task_name);
    std::vector<NamedBlob>& included = problem.included_files[language] = {grader};
    std::ranges::copy_if(files, std::back_inserter(included), [&](const NamedBlob& file) {
      if (language == "pascal") return file.name.ends_with("lib.pas");
      return (language == "c" || language == "cpp") && is_header_name(file.name);
    });
  }
}

std::string find_program(const PackageFiles& files, const std::string& folder,
                         const std::string& stem) {
  const std::string bare = child_name(folder, stem);
  for (const char* extension :
       {".cpp", ".cc", ".c", ".py", ".sh", ".java", ".pas", ".rs", ".go", ""}) {
    if (!files.has_file(bare + extension)) continue;
    files.mark_as_read(bare);
    return bare + extension;
  }
  return "";
}

Program read_task_program(const PackageFiles& files, const std::string& name) {
  Program program = read_jury_program(files, name);
  NamedBlob& file = program.files.at(0);
  if (extension_of(name).empty() && file.content.read(2) == "#!") file.name = "run";
  return program;
}

int read_copy_count(const Yaml* count) {
  const auto copies = count == nullptr ? 1 : count->integer(1, 1'000'000);
  if (copies <= Communication::kMostCopies) return static_cast<int>(copies);
  throw UnsupportedProblem(count->location, fmt::format("the task runs {} copies", copies),
                           fmt::format("Gavel runs at most {}.", Communication::kMostCopies));
}

const std::map<std::string, std::string>& statement_languages() {
  static const std::map<std::string, std::string> codes = {
      {"arabic", "ar"},   {"bulgarian", "bg"}, {"chinese", "zh"},    {"croatian", "hr"},
      {"czech", "cs"},    {"dutch", "nl"},     {"english", "en"},    {"french", "fr"},
      {"german", "de"},   {"greek", "el"},     {"hebrew", "he"},     {"hungarian", "hu"},
      {"italian", "it"},  {"japanese", "ja"},  {"korean", "ko"},     {"polish", "pl"},
      {"romanian", "ro"}, {"russian", "ru"},   {"portuguese", "pt"}, {"spanish", "es"},
      {"swedish", "sv"},  {"turkish", "tr"},   {"ukrainian", "uk"}};
  return codes;
}

}  // namespace gavel
