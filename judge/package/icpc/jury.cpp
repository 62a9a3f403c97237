#include <algorithm>

#include "judge/package/icpc/package.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

std::vector<std::string> programs_in(const PackageFiles& files, const std::string& folder) {
  std::vector<std::string> names = files.entries(folder);
  std::erase_if(names, [&](const std::string& name) { return !is_program_entry(files, name); });
  return names;
}

/// The file that is written in a validation language, in a program of one file or a folder.
std::optional<std::string> validation_script(const PackageFiles& files, const std::string& name) {
  const auto is_script = [](const std::string& file) {
    return extension_of(file) == ".ctd" || extension_of(file) == ".viva";
  };
  if (is_script(name)) return name;
  const std::vector<std::string> inside = programs_in(files, name);
  if (!inside.empty() && std::ranges::all_of(inside, is_script)) return inside[0];
  return std::nullopt;
}

void read_input_validators(IcpcPackage& package) {
  const PackageFiles& files = package.files;
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const std::string& name : programs_in(files, folder)) {
      if (last_name(name) == kExportedSpecValidator && files.has("input.yaml")) {
        files.mark_as_read(name);
        continue;
      }
      if (const auto script = validation_script(files, name)) {
        add_skipped(package.problem, files.where(*script),
                    "Checktestdata and VIVA validators are not run",
                    "Describe the input in input.yaml, or write the validator as a program.");
        continue;
      }
      try {
        package.problem.input_validators.push_back({package.jury_program(name)});
      } catch (const UserError& error) {
        // No verdict depends on it, and archives often link to one that they share.
        add_skipped(package.problem, error.diagnostic().location,
                    error.diagnostic().message + ", so this validator is not run",
                    error.diagnostic().remedy);
      }
    }
  }
}

std::vector<std::string> find_output_validators(IcpcPackage& package) {
  const PackageFiles& files = package.files;
  std::vector<std::string> inside = programs_in(files, "output_validator");
  // Drafts put the program into a folder of its own.
  if (inside.size() == 1 && files.has_folder(inside[0])) return inside;
  if (!inside.empty()) return {"output_validator"};

  std::vector<std::string> names = programs_in(files, "output_validators");
  std::erase_if(names,
                [&](const auto& name) { return validation_script(files, name).has_value(); });
  const bool is_wanted = package.edition != Edition::Legacy || package.custom_validation ||
                         package.interactive || package.problem.max_passes > 1;
  if (is_wanted || names.empty()) return names;
  add_skipped(package.problem, files.where(names[0]),
              "this output validator is not used, since problem.yaml does not ask for one",
              "To use it, write `validation: custom` there.");
  return {};
}

void read_output_validators(IcpcPackage& package) {
  Problem& problem = package.problem;
  if (problem.interactor || !problem.checkers.empty()) return;  // Named in gavel.yaml.
  const std::vector<std::string> names = find_output_validators(package);
  if (names.empty() &&
      (package.custom_validation || package.interactive || problem.max_passes > 1)) {
    throw UserError(package.files.where("problem.yaml"),
                    "this problem needs its own output validator, and the package has none",
                    package.edition == Edition::Legacy ? "Put the program into output_validators/."
                                                       : "Put its sources into output_validator/.");
  }
  if (names.size() > 1 && (package.interactive || problem.max_passes > 1)) {
    throw UserError(
        package.files.where("output_validators"),
        "an interactive or multi-pass problem takes one validator, and here are several",
        "Keep one, with its files in one folder.");
  }
  for (const std::string& name : names) {
    JuryProgram validator{package.jury_program(name)};
    if (package.interactive) {
      problem.interactor = std::move(validator);
    } else {
      problem.checkers.push_back(std::move(validator));
    }
  }
}

void read_included_files(IcpcPackage& package) {
  for (const std::string& folder : package.files.entries("include")) {
    std::vector<NamedBlob> included = package.files.contents(folder);
    package.put_constants(included);
    if (!included.empty()) package.problem.included_files[last_name(folder)] = std::move(included);
  }
}

void note_unused_programs(IcpcPackage& package) {
  for (const char* folder : {"static_validator", "answer_validators", "output_visualizer"}) {
    if (package.files.entries(folder).empty()) continue;
    add_skipped(package.problem, package.files.where(folder), "Gavel does not run this program",
                "Nothing need be done: no verdict depends on it.");
  }
}

}  // namespace

void read_jury_programs(IcpcPackage& package) {
  read_input_validators(package);
  read_output_validators(package);
  read_included_files(package);
  note_unused_programs(package);
  const std::vector<std::string> graders = programs_in(package.files, "graders");
  if (graders.size() > 1) {
    throw UserError(package.files.where("graders"), "there are several graders",
                    "Keep one, with its files in one folder.");
  }
  if (!graders.empty()) package.problem.grader = package.jury_program(graders[0]);
}

}  // namespace gavel
