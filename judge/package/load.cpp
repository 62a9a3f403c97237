#include "judge/package/load.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"
#include "judge/package/reading.hpp"

namespace gavel {
namespace {

bool has_any(const PackageFiles& files, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) { return files.has(name); });
}

bool is_icpc_package(const PackageFiles& files) {
  if (has_any(files, {"problem.yaml", "domjudge-problem.ini", "tests.yaml"})) return true;
  return !files.has("problem.xml") && files.has("data/secret") &&
         has_any(files, {"input.yaml", ".timelimit", "submissions", "problem_statement",
                         "output_validator", "output_validators"});
}

bool is_package(const PackageFiles& files) {
  return is_icpc_package(files) || has_any(files, {"problem.xml", "input.yaml"});
}

void find_packages(const PackageFiles& files, const std::string& folder, int depth,
                   std::vector<std::string>& found) {
  if (is_package(files.below(folder))) {
    found.push_back(folder);
  } else if (depth > 0) {
    for (const std::string& name : files.entries(folder)) {
      if (files.has_folder(name) && files.is_inside(name))
        find_packages(files, name, depth - 1, found);
    }
  }
}

/// Without its settings, a problem would be judged under other limits.
void refuse_misnamed_settings(const PackageFiles& files) {
  for (const std::string& name : files.entries("")) {
    const std::string meant = replaced(lowercase(name), ".yml", ".yaml");
    const bool holds_settings = meant == "problem.yaml" || meant == "input.yaml" ||
                                meant == "tests.yaml" || meant == "gavel.yaml";
    if (holds_settings && !files.has(meant)) {
      throw UserError(files.where(name), "a file of this name is not read",
                      "Rename it to " + meant + ".");
    }
  }
}

/// The one package in the folder; the folder itself if it has none.
PackageFiles only_package(const PackageFiles& top) {
  std::vector<std::string> found;
  find_packages(top, "", 3, found);
  if (found.size() > 1) {
    throw UserError(top.where(""),
                    fmt::format("this holds {} problems: {}", found.size(),
                                shortened(joined(found, ", "), 200)),
                    "Name the folder of one of them.");
  }
  return found.empty() ? top : top.below(found[0]);
}

/// `spec_alone` says that the user named input.yaml, and not the tests that may lie beside it.
Problem read_any_format(const PackageFiles& files, bool spec_alone) {
  refuse_misnamed_settings(files);
  if (!is_package(files)) return read_plain_tests(files);
  if (is_icpc_package(files)) return read_icpc_package(files);
  if (files.has("problem.xml")) return read_polygon_package(files);
  const bool is_plain =
      !spec_alone && !has_any(files, {"data/sample", "hardened"}) && holds_plain_tests(files);
  return is_plain ? read_plain_tests(files) : read_icpc_package(files);
}

/// `[icpc:|testlib:]PATH`, unless it is arguments for the built-in comparison.
std::optional<JuryProgram> read_checker_option(const std::string& option) {
  std::optional<Protocol> protocol;
  if (option.starts_with("icpc:")) protocol = Protocol::Icpc;
  if (option.starts_with("testlib:")) protocol = Protocol::Testlib;
  const fs::path path = protocol ? option.substr(option.find(':') + 1) : option;

  if (std::error_code error; !fs::exists(path, error)) {
    const bool is_one_word = split_words(option).size() == 1;
    if (!protocol && (!is_one_word || option.find_first_of("./") == std::string::npos)) return {};
    throw UserError({path.string()}, "there is no such checker", "Check the path after --checker.");
  }
  const fs::path real = fs::canonical(path);
  Program program =
      read_jury_program(PackageFiles::open(real.parent_path()), real.filename().string());
  if (!protocol) protocol = guess_protocol(program);
  return JuryProgram{std::move(program), *protocol};
}

void replace_checker(Problem& problem, const std::string& option) {
  if (!has_plain_outputs(problem)) {
    throw UserError({problem.root.string()},
                    problem.coursework.unit_tests
                        ? "a problem with unit tests takes no checker"
                        : "an interactive or multi-pass problem cannot take another checker",
                    "Leave out --checker.");
  }
  problem.checkers.clear();
  problem.checker_gives_scores = false;
  std::vector<std::string> args;
  if (auto checker = read_checker_option(option)) {
    problem.checkers.push_back(std::move(*checker));
  } else {
    args = split_words(option);
  }
  for (Test& test : problem.tests) test.checker_args = args;
  for (SelfTest& self_test : problem.self_tests) self_test.test.checker_args = args;
  std::erase_if(problem.skipped,
                [](const Diagnostic& note) { return note.remedy == kNameTheChecker; });
}

void apply_options(Problem& problem, const LoadOptions& options) {
  if (options.time_limit) problem.limits.time = options.time_limit;
  if (options.memory_limit) problem.limits.memory = *options.memory_limit;
  if (!options.checker.empty()) replace_checker(problem, options.checker);
  if (!options.input_file.empty()) {
    problem.input_file = read_stream_name(options.input_file, {"--input-file"});
  }
  if (!options.output_file.empty()) {
    problem.output_file = read_stream_name(options.output_file, {"--output-file"});
  }
}

/// input.yaml and problem.yaml stand for their folder.
fs::path problem_root(const fs::path& path) {
  const fs::path name = path.filename();
  const bool is_marker = name == "input.yaml" || name == "problem.yaml" || name == "problem.xml";
  if (std::error_code error; !fs::is_regular_file(path, error)) return path;
  if (!is_marker && (extension_of(name) == ".yaml" || extension_of(name) == ".yml")) {
    throw UserError({path.string()}, "this YAML file is not one that stands for a problem",
                    "Name the problem's folder. A description of the input must be called "
                    "input.yaml, in lower case.");
  }
  if (!is_marker) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
}

}  // namespace

Problem load_problem(const fs::path& path, const LoadOptions& options) {
  const fs::path root = problem_root(path);
  const PackageFiles files =
      only_package(PackageFiles::open(root, PackageFiles::Links::WithinCheckout));
  Problem problem = read_any_format(files, root != path);
  if (options.list_unused_files) add_unused_files(files, problem);
  problem.root = root;
  problem.id = base_name_of(root);
  if (!fs::is_directory(root)) {
    problem.id = without_archive_extension(problem.id);
    // Polygon names its downloads NAME-REVISION$linux.zip.
    problem.id = problem.id.substr(0, problem.id.find('$', 1));
  }
  if (problem.titles.empty()) problem.titles["en"] = problem.id;
  apply_options(problem, options);
  return problem;
}

bool looks_like_problem(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    return fs::is_regular_file(path, error) && has_archive_extension(path.filename().string());
  }
  try {
    const PackageFiles files = PackageFiles::open(path);
    return is_package(files) || holds_plain_tests(files) || sets_unit_tests(files);
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace gavel
