#include "judge/package/function/function.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/driver_files.hpp"
#include "judge/package/function/function_tests.hpp"
#include "judge/package/input_yaml.hpp"

namespace gavel {
namespace {

void refuse_what_drivers_cannot_do(const Yaml& value, const Problem& problem) {
  for (const auto& [is_used, what] :
       {std::pair{!problem.included_files.empty(), "the files in include/"},
        {problem.coursework.make.has_value(), "make"},
        {!problem.input_file.empty(), "input_file"},
        {!problem.output_file.empty(), "output_file"},
        {!has_plain_outputs(problem), "an interactor or several passes"}}) {
    if (is_used) {
      value.fail(fmt::format("function cannot be combined with {}", what), "Remove one of them.");
    }
  }
  if (!problem.input_spec) {
    value.fail("a function needs an input.yaml, which gives the types of its parameters",
               "Write one beside gavel.yaml, or move this line aside and let `gavel infer` draft "
               "it from the tests.");
  }
}

/// The key of `Problem::included_files` for a language id such as "cpp17".
std::string driver_language_of(const std::string& id) {
  if (id == "python3" || id == "pypy3") return "python3";
  return id.substr(0, id.find_last_not_of("0123456789") + 1);
}

Signature signature_of(const Yaml& value, const PackageFiles& files, const Problem& problem) {
  try {
    return read_signature(value, *problem.input_spec);
  } catch (const spec::SpecError& error) {
    throw to_user_error(error, files.where("input.yaml").file, value.location);
  }
}

std::string hash_of_text(const Blob& file) { return Blob::of_text(plain_text(file.read())).hash(); }

void add_driver(Problem& problem, const std::string& language, const std::string& name,
                DriverFiles files) {
  std::vector<NamedBlob>& attachments = problem.attachments;
  auto starter = std::ranges::find(attachments, files.starter.name, &NamedBlob::name);
  if (starter == attachments.end()) starter = attachments.insert(starter, files.starter);
  const std::string note = fmt::format("{}\n{}\n{}\n{}\n", name, starter->name,
                                       files.missing_function, hash_of_text(starter->content));
  files.driver.push_back({FunctionNote::kFileName, Blob::of_text(note)});
  problem.included_files[language] = std::move(files.driver);
}

}  // namespace

void read_function(const PackageFiles& files, Problem& problem) {
  if (!files.has("gavel.yaml")) return;
  const Yaml root = files.yaml("gavel.yaml");
  const Yaml* value = root.find("function");
  // With an empty line, functions would be graded as whole programs, and all would fail.
  for (const Yaml& entry : root.entries()) {
    if (entry.key == "function") value = &entry;
  }
  if (value == nullptr) return;
  refuse_what_drivers_cannot_do(*value, problem);
  const Signature signature = signature_of(*value, files, problem);

  const std::map<std::string, DriverFiles (*)(const Signature&)> makers = {
      {"c", c_driver_files},
      {"cpp", cpp_driver_files},
      {"python3", python_driver_files},
      {"java", java_driver_files}};
  if (problem.languages.empty()) problem.languages = {"c", "cpp", "python3", "java"};
  std::erase_if(problem.languages,
                [&](const std::string& id) { return !makers.contains(driver_language_of(id)); });
  if (problem.languages.empty()) {
    value->fail("problem.yaml allows no language in which a function can be graded",
                "Add c, cpp, python3 or java to its `languages`.");
  }
  for (const auto& [language, make] : makers) {
    if (std::ranges::count(problem.languages, language, driver_language_of) == 0) continue;
    add_driver(problem, language, signature.line.name, make(signature));
  }
  fit_tests_to_function(signature, problem);
  files.mark_as_read(kStarterFolder);
}

bool FunctionNote::is_starter(const Blob& file) const { return hash_of_text(file) == starter_hash; }

std::optional<FunctionNote> function_note_in(const std::vector<NamedBlob>& included) {
  const auto file = std::ranges::find(included, FunctionNote::kFileName, &NamedBlob::name);
  if (file == included.end()) return std::nullopt;
  const std::vector<std::string> lines = split(plain_text(file->content.read()), '\n');
  if (lines.size() < 4 || lines[0].empty()) return std::nullopt;
  return FunctionNote{lines[0], lines[1], lines[2], lines[3]};
}

std::vector<NamedBlob> starter_files(const Problem& problem) {
  std::vector<NamedBlob> starters;
  for (const auto& [language, included] : problem.included_files) {
    const std::optional<FunctionNote> note = function_note_in(included);
    if (!note) continue;
    const auto file = std::ranges::find(problem.attachments, note->starter, &NamedBlob::name);
    if (file != problem.attachments.end()) starters.push_back(*file);
  }
  return starters;
}

}  // namespace gavel
