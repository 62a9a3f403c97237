// The keys of gavel.yaml that make a native folder an olympiad task.

#include <algorithm>

#include "judge/package/cms/task.hpp"

namespace gavel {
namespace {

JuryProgram read_named_cms_program(const PackageFiles& files, const Yaml& path) {
  if (!files.has(path.text())) {
    path.fail("there is no '" + path.text() + "'",
              "Name a file or a folder by its path from the problem's folder.");
  }
  return {read_task_program(files, path.text()), Protocol::Cms};
}

void require_plain_problem(const Problem& problem, const Yaml& key) {
  if (has_plain_outputs(problem) && !problem.output_only && !problem.coursework.memory_check)
    return;
  key.fail(key.key + " does not go with the problem's other settings",
           "Choose one of interactive, multi-pass, unit_tests, memory_check, communication and "
           "output_only.");
}

void read_cms_section(const PackageFiles& files, const Yaml& section, Problem& problem) {
  section.allow_keys({"checker", "task_name"});
  if (const Yaml* name = section.find("task_name")) {
    problem.submission_stem = name->text();
    if (!is_portable_name(name->text())) name->fail("this is no file's name", "Write one word.");
  }
  const Yaml* checker = section.find("checker");
  if (checker == nullptr) return;
  if (!problem.checkers.empty() || !has_plain_outputs(problem)) {
    checker->fail("the problem has another checker already", "Keep one.");
  }
  problem.checkers = {read_named_cms_program(files, *checker)};
  std::erase_if(problem.skipped,
                [](const Diagnostic& note) { return note.remedy == kNameTheChecker; });
}

void read_communication_section(const PackageFiles& files, const Yaml& section, Problem& problem) {
  section.allow_keys({"manager", "copies", "named_pipes"});
  require_plain_problem(problem, section);
  if (!(problem.input_file + problem.output_file).empty()) {
    section.fail("a communication task has no input_file or output_file", "Remove them.");
  }
  const Yaml* named = section.find("named_pipes");
  problem.interactor = read_named_cms_program(files, section.at("manager"));
  problem.communication = {read_copy_count(section.find("copies")), named && named->boolean()};
}

/// Nobody hands in the answer to a sample.
void make_output_only(const Yaml& key, Problem& problem) {
  require_plain_problem(problem, key);
  problem.output_only = true;
  if (!problem.limits.time) problem.limits.time = kOutputOnlyTimeLimit;
  const auto is_shown = [](const Test& test) { return is_under(test.name, "sample"); };
  std::ranges::copy_if(problem.tests, std::back_inserter(problem.shown_samples), is_shown);
  std::erase_if(problem.tests, is_shown);
  std::erase_if(problem.groups, [](const Group& group) { return is_under(group.name, "sample"); });
  if (problem.tests.empty()) key.fail("the problem has only samples", "Add secret tests.");
}

}  // namespace

bool is_native_task(const PackageFiles& files) {
  try {
    if (!files.has_file("gavel.yaml")) return false;
    const Yaml root = files.yaml("gavel.yaml");
    return root.find("communication") || root.find("output_only") || root.find("cms");
  } catch (const UserError&) {
    return false;  // The other readers report it.
  }
}

Problem read_native_task(const PackageFiles& files) {
  const bool is_icpc = std::ranges::any_of(
      std::array{"problem.yaml", "domjudge-problem.ini", "tests.yaml", "data/secret"},
      [&](const char* name) { return files.has(name); });
  Problem problem = is_icpc || (files.has("input.yaml") && !holds_plain_tests(files))
                        ? read_icpc_package(files)
                        : read_plain_tests(files);
  const Yaml root = files.yaml("gavel.yaml");
  if (const Yaml* section = root.find("cms")) read_cms_section(files, *section, problem);
  if (const Yaml* key = root.find("output_only"); key && key->boolean()) {
    make_output_only(*key, problem);
  }
  if (const Yaml* section = root.find("communication")) {
    read_communication_section(files, *section, problem);
  }
  return problem;
}

}  // namespace gavel
