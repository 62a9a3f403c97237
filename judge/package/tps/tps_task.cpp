// A task of the IOI's Task Preparation System: the setters' repository, or its export for CMS.

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/tps/tps.hpp"

namespace gavel {
namespace {

Yaml parse_tps_json(const std::string& text, const std::string& file) {
  // YAML forbids tabs as indentation, and JSON has none inside its strings.
  return parse_yaml(replaced(plain_text(text), "\t", " "), file, DuplicateKeys::KeepLast);
}

/// What problem.json says of the task's type, in either layout.
struct TpsType {
  std::string name;  ///< In lower case.
  bool has_grader = true;
  std::optional<int> copies;
  std::optional<bool> named_pipes;
  std::string input_file;
  std::string output_file;
};

/// Earlier exports have a map inside a string, and later ones CMS's own list.
void read_export_parameters(const Yaml& stated, TpsType& type) {
  const Yaml values =
      stated.is_scalar() ? parse_tps_json(stated.text(), stated.location.file) : stated;
  const auto stream = [](const Yaml& name) { return read_stream_name(name.scalar, name.location); };
  if (values.is_map()) {
    for (const Yaml& value : values.entries()) {
      if (value.key.ends_with("_compilation")) type.has_grader = value.text() != "alone";
      if (value.key.ends_with("_num_processes")) type.copies = read_copy_count(&value);
      if (value.key.ends_with("_inputfile")) type.input_file = stream(value);
      if (value.key.ends_with("_outputfile")) type.output_file = stream(value);
    }
    return;
  }
  for (const Yaml& value : values.list()) {
    if (value.scalar == "alone") type.has_grader = false;
    if (value.scalar.ends_with("_io")) type.named_pipes = value.scalar == "fifo_io";
    if (parse_integer(value.scalar)) type.copies = read_copy_count(&value);
    if (value.is_list() && value.items.size() == 2) {
      type.input_file = stream(value.items[0]);
      type.output_file = stream(value.items[1]);
    }
  }
}

TpsType read_tps_type(const Yaml& root) {
  const Yaml& name = root.find("task_type") ? root.at("task_type") : root.at("type");
  TpsType type{lowercase(name.text())};
  if (type.name != "batch" && type.name != "communication" && type.name != "outputonly") {
    throw UnsupportedProblem(name.location, name.text() + " tasks are not supported",
                             "Gavel judges Batch, Communication and OutputOnly tasks.");
  }
  const Yaml* has_grader = root.find("has_grader");
  type.has_grader = has_grader != nullptr ? has_grader->boolean() : type.name != "outputonly";
  if (const Yaml* count = root.find("num_processes")) type.copies = read_copy_count(count);
  if (const Yaml* streams = root.find("user_io")) type.named_pipes = streams->text() == "fifo_io";
  for (const char* key : {"task_type_params", "type_params", "task_type_parameters"}) {
    if (const Yaml* parameters = root.find(key)) read_export_parameters(*parameters, type);
  }
  return type;
}

void read_tps_graders(const PackageFiles& files, const Yaml& root, Problem& problem) {
  std::vector<NamedBlob> found;
  const auto has = [&](const std::string& name) {
    return std::ranges::count(found, name, &NamedBlob::name) > 0;
  };
  for (const char* folder : {"graders", "grader/cpp", "grader/java", "grader/py", "grader/pas"}) {
    for (const std::string& name : files.entries(folder)) {
      if (files.has_file(name)) found.push_back(files.named(name, last_name(name)));
    }
  }
  const std::string task = (root.find("task_type") ? root.at("code") : root.at("name")).text();
  // Some published exports have the task's header only among the attachments.
  if (const std::string header = "attachments/cpp/" + task + ".h";
      !has(task + ".h") && files.is_inside(header)) {
    found.push_back(files.named(header, task + ".h"));
  }
  const Yaml* stated = root.find("grader_name");
  const bool has_stub = std::ranges::any_of(
      found, [](const NamedBlob& file) { return stem_of(file.name) == "stub"; });
  add_graders(problem, found, stated ? stated->text() : has_stub ? "stub" : "grader", task);
}

/// Published exports may leave out a number of copies that was then set by hand in CMS.
int copies_served_by(const Program& manager) {
  int copies = Communication::kMostCopies;
  while (copies > 1 && !mentions(manager, "argv[" + std::to_string(2 * copies) + "]")) --copies;
  return copies;
}

void read_tps_jury(const PackageFiles& files, const Yaml& root, const TpsType& type,
                   Problem& problem) {
  const Yaml* has_checker = root.find("has_checker");
  if (has_checker != nullptr ? has_checker->boolean() : files.has("checker/checker.cpp")) {
    problem.checkers.push_back({read_tps_program(files, "checker/checker.cpp"), Protocol::Cms});
  }
  if (type.name != "communication") {
    problem.input_file = type.input_file;
    problem.output_file = type.output_file;
    return;
  }
  const char* manager = files.has("graders") ? "graders/manager.cpp" : "grader/manager.cpp";
  problem.interactor = {read_tps_program(files, manager), Protocol::Cms};
  // The versions of TPS and CMS differ in their default, so the stub has to tell.
  const auto takes_two_paths = [](const auto& entry) {
    const Program stub{.files = {entry.second.at(0)}};
    return mentions(stub, "argv[2]") || mentions(stub, "args[1]");
  };
  problem.communication = {
      type.copies.value_or(copies_served_by(problem.interactor->program)),
      type.named_pipes.value_or(std::ranges::any_of(problem.included_files, takes_two_paths))};
}

void read_tps_documents(const PackageFiles& files, Problem& problem) {
  for (const std::string& name : files.entries("statements")) {
    if (extension_of(name) != ".pdf") continue;
    const std::string stem = stem_of(name);
    problem.statements.push_back(
        {stem == "en_US" || stem == "ISC" ? "en" : replaced(stem, "_", "-"), DocumentFormat::Pdf,
         files.blob(name)});
  }
  const auto add_markdown = [&](const std::string& folder, std::vector<Document>& documents) {
    if (!files.has_file(folder + "/index.md")) return;
    Document& document = documents.emplace_back(
        Document{"en", DocumentFormat::Markdown, files.blob(folder + "/index.md")});
    const std::string text = document.content.read(kMiB);
    for (const std::string& name : files.entries(folder)) {
      const bool is_named = text.find(last_name(name)) != std::string::npos;
      if (is_named && files.has_file(name))
        document.assets.push_back(files.named(name, last_name(name)));
    }
  };
  add_markdown("statement", problem.statements);
  add_markdown("statement/md", problem.statements);
  add_markdown("editorial", problem.editorials);
  // A repository's public/ is not offered: TPS cuts secret parts out of it before handing it out.
  problem.attachments = files.contents("attachments");
}

}  // namespace

Yaml read_tps_json(const PackageFiles& files, const std::string& name) {
  return parse_tps_json(files.text(name, kYamlSizeLimit), files.where(name).file);
}

Program read_tps_program(const PackageFiles& files, const std::string& name) {
  Program program = read_task_program(files, name);
  const std::string makefile = child_name(parent_name(name), "Makefile");
  if (extension_of(name) != ".cpp" || !files.has_file(makefile)) return program;
  const std::string rules = replaced(files.text(makefile), "++1y", "++14");
  for (const std::string year : {"11", "14", "17"}) {
    if (rules.find("++" + year) != std::string::npos) program.language = "cpp" + year;
  }
  return program;
}

bool is_tps_task(const PackageFiles& files) {
  if (!files.has_file("problem.json") || !files.is_inside("problem.json")) return false;
  return files.has("subtasks.json") ||
         files.blob("problem.json").read(kMiB).find("\"task_type\"") != std::string::npos;
}

Problem read_tps_task(const PackageFiles& files) {
  const Yaml root = read_tps_json(files, "problem.json");
  const bool is_export = root.find("task_type") != nullptr;
  const TpsType type = read_tps_type(root);
  Problem problem = new_cms_task();
  problem.output_only = type.name == "outputonly";
  if (const Yaml* title = root.find(is_export ? "name" : "title")) {
    problem.titles["en"] = title->text();
  }
  // An output-only task may state 0 for either limit.
  const auto limit = [&](const char* key) {
    const Yaml* value = root.find(key);
    return value && problem.output_only && parse_real(value->text()) <= 0.0 ? nullptr : value;
  };
  if (const Yaml* time = limit("time_limit")) {
    problem.limits.time =
        read_time_limit(time->text(), std::chrono::seconds(1), time->key, time->location);
  }
  if (const Yaml* memory = limit("memory_limit")) {
    problem.limits.memory =
        read_size_limit(memory->text(), is_export ? 1 : kMiB, memory->key, memory->location);
  }
  if (type.has_grader) read_tps_graders(files, root, problem);
  read_tps_jury(files, root, type, problem);
  (is_export ? read_tps_export_tests : read_tps_repository_tests)(files, problem);
  read_tps_solutions(files, problem);
  read_tps_documents(files, problem);
  read_input_yaml(files, problem);
  files.mark_as_read("scripts");
  return problem;
}

}  // namespace gavel
