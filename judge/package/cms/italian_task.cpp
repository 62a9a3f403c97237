// CMS's italy_yaml format, also as task-maker keeps it before the tests are generated.

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/package/cms/task.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// task-maker writes task.yaml from task.yaml.orig.
std::string italian_settings_name(const PackageFiles& files) {
  return files.has("task.yaml") ? "task.yaml" : "task.yaml.orig";
}

const Yaml* either_key(const Yaml& map, const char* name, const char* old_name) {
  return map.find(name) != nullptr ? map.find(name) : map.find(old_name);
}

std::optional<JuryProgram> find_italian_jury(const PackageFiles& files,
                                             std::initializer_list<const char*> stems) {
  for (const char* folder : {"check", "cor"}) {
    for (const char* stem : stems) {
      const std::string name = find_program(files, folder, stem);
      if (name.empty()) continue;
      JuryProgram jury{read_task_program(files, name), Protocol::Cms};
      if (const std::string adapter = child_name(folder, kCmsAdapterName); files.has(adapter)) {
        jury.program.files.push_back(files.named(adapter, kCmsAdapterName));
      }
      return jury;
    }
  }
  return std::nullopt;
}

/// An empty value means the standard stream, and an absent key `usual`.
std::string italian_stream_name(const Yaml& root, const char* key, const char* usual) {
  if (const Yaml* name = root.find(key)) return read_stream_name(name->text(), name->location);
  return std::ranges::count(root.items, key, &Yaml::key) > 0 ? "" : usual;
}

void refuse_other_italian_types(const PackageFiles& files, const Yaml& root) {
  for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
    const Yaml* tests = root.find(key);
    if (tests == nullptr || tests->text().empty()) continue;
    throw UnsupportedProblem(tests->key_location, "BatchAndOutput tasks are not supported",
                             "Split it into a batch task and an output-only task.");
  }
  if (const auto controller = find_italian_jury(files, {"controller"})) {
    throw UnsupportedProblem(files.where("check"), "tasks with a controller are not supported",
                             "Gavel runs a manager with a fixed number of copies.");
  }
}

void read_italian_type(const PackageFiles& files, const Yaml& root, Problem& problem) {
  refuse_other_italian_types(files, root);
  const Yaml* name = either_key(root, "name", "nome_breve");
  const std::string task = name != nullptr ? name->text() : base_name_of(files.where("").file);
  const Yaml* output_only = root.find("output_only");
  problem.output_only = output_only != nullptr && output_only->boolean();
  if (!problem.output_only) problem.interactor = find_italian_jury(files, {"manager"});

  std::vector<NamedBlob> beside;
  for (const std::string& file : files.entries("sol")) {
    if (files.has_file(file) && files.is_inside(file)) {
      beside.push_back(files.named(file, last_name(file)));
    }
  }
  add_graders(problem, beside, problem.interactor ? "stub" : "grader", task);
  if (problem.interactor) {
    const Yaml* streams = root.find("user_io");
    const bool has_stub = !problem.included_files.empty();
    // CMS passes over any other value.
    problem.communication = {read_copy_count(root.find("num_processes")),
                             streams != nullptr && streams->text() == "fifo_io"  ? true
                             : streams != nullptr && streams->text() == "std_io" ? false
                                                                                 : has_stub};
    return;
  }
  if (auto checker = find_italian_jury(files, {"checker", "correttore"})) {
    problem.checkers.push_back(std::move(*checker));
  }
  const bool usually_files = files.has("task.yaml");
  problem.input_file = italian_stream_name(root, "infile", usually_files ? "input.txt" : "");
  problem.output_file = italian_stream_name(root, "outfile", usually_files ? "output.txt" : "");
}

void read_italian_solutions(const PackageFiles& files, Problem& problem) {
  for (const std::string& name : files.entries("sol")) {
    const std::string stem = stem_of(name);
    if (!files.is_inside(name) || !files.has_file(name) || !is_program_entry(files, name) ||
        extension_of(name).empty() || stem == "grader" || stem == "stub" ||
        stem.starts_with("template") || name.ends_with("lib.pas")) {
      continue;
    }
    Example example{read_program(files, name), stem == "solution" || stem == "soluzione"};
    example.program.name = (example.accepted ? "accepted/" : "other/") + last_name(name);
    if (example.accepted) {
      example.expectations.push_back(
          {.source = "its name", .permitted = {Verdict::AC}, .time_bound = TimeBound::Lower});
      if (!problem.reference || name.ends_with(".cpp")) problem.reference = example.program;
    }
    problem.examples.push_back(std::move(example));
  }
  std::ranges::stable_partition(problem.examples, &Example::accepted);
}

void read_italian_documents(const PackageFiles& files, const Yaml& root, Problem& problem) {
  const Yaml* stated = root.find("primary_language");
  const std::string primary = stated != nullptr ? stated->text() : "it";
  if (const Yaml* title = either_key(root, "title", "nome"))
    problem.titles[primary] = title->text();
  for (const std::string folder : {"statement", "testo"}) {
    const auto add = [&](const std::string& stem, const std::string& language) {
      const std::string name = child_name(folder, stem + ".pdf");
      if (!files.is_inside(name)) return;
      const Blob content = files.blob(name);
      if (std::ranges::count(problem.statements, language, &Document::language) > 0) return;
      problem.statements.push_back({language, DocumentFormat::Pdf, content});
    };
    for (const auto& [stem, language] : statement_languages()) add(stem, language);
    add(folder, primary);
  }
  for (const std::string& name : files.files_below("att")) {
    if (files.is_inside(name)) problem.attachments.push_back(files.named(name, name.substr(4)));
  }
}

}  // namespace

bool is_italian_task(const PackageFiles& files) {
  return files.has_file(italian_settings_name(files)) &&
         std::ranges::any_of(std::array{"input", "gen", "sol", "statement", "testo"},
                             [&](const char* folder) { return files.has_folder(folder); });
}

Problem read_italian_task(const PackageFiles& files) {
  const Yaml root = files.yaml(italian_settings_name(files));
  files.mark_as_read("task.yaml.orig");
  Problem problem = new_cms_task();
  if (const Yaml* time = either_key(root, "time_limit", "timeout")) {
    problem.limits.time =
        read_time_limit(time->text(), std::chrono::seconds(1), time->key, time->location);
  }
  if (const Yaml* memory = either_key(root, "memory_limit", "memlimit")) {
    problem.limits.memory = read_size_limit(memory->text(), kMiB, memory->key, memory->location);
  }
  add_unused_keys(problem, root,
                  {"public_testcases", "risultati", "token_mode", "feedback_level", "score_mode",
                   "score_precision", "max_submission_number", "min_submission_interval"},
                  "it is a rule of the contest in CMS");
  read_italian_type(files, root, problem);
  read_italian_solutions(files, problem);
  read_italian_documents(files, root, problem);
  read_italian_tests(files, root, problem);
  read_input_yaml(files, problem);
  return problem;
}

}  // namespace gavel
