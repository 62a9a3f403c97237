#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/package/write/draft.hpp"

// An adapter is a folder with the programs' own files, a `build` script, a launcher `run-ROLE` for
// each program, and `run` from write/adapters/.

namespace gavel {

/// The files of write/adapters/ and of checkers/, named from the root of the checkout.
std::span<const EmbeddedFile> adapter_sources();

namespace {

std::string adapter_source(const std::string& name) {
  const std::string path = "judge/package/write/adapters/" + name;
  return std::string(std::ranges::find(adapter_sources(), path, &EmbeddedFile::name)->content);
}

bool has_file_named(const Program& program, std::string_view name) {
  return std::ranges::count(program.files, name, &NamedBlob::name) > 0;
}

/// The sources with one of these extensions, each with `folder` in front.
std::vector<std::string> sources_in(const Program& program, const std::set<std::string>& extensions,
                                    const std::string& folder = "") {
  std::vector<std::string> names;
  for (const NamedBlob& file : program.files) {
    if (extensions.contains(extension_of(file.name)))
      names.push_back(child_name(folder, file.name));
  }
  return names;
}

std::string python_entry(const Program& program) {
  for (const std::string& name : {program.entry_point, {"__main__.py"}, {"main.py"}}) {
    if (has_file_named(program, name)) return name;
  }
  return sources_in(program, {".py"}).at(0);
}

class Adapter {
 public:
  explicit Adapter(const PackageDraft& draft) : draft_(draft) {}

  void add_file(const std::string& name, std::string text, bool executable = false) {
    files_.push_back({name, Blob::of_text(std::move(text)), executable});
  }

  /// `folder` is empty for DOMjudge, which flattens validators.
  void add_program(const Program& program, const std::string& role,
                   const std::string& folder = "") {
    for (NamedBlob file : program.files) {
      file.name = child_name(folder, file.name);
      const auto twin = std::ranges::find(files_, file.name, &NamedBlob::name);
      if (twin == files_.end()) {
        files_.push_back(file);
      } else if (twin->content.hash() != file.content.hash()) {
        draft_.refuse("a checker and an interactor that each have a file " + file.name,
                      "Rename one.");
      }
    }
    const auto cpp = sources_in(program, {".cpp", ".cc", ".cxx", ".c++"}, folder);
    const auto c = sources_in(program, {".c"}, folder);
    const std::string year = standard_year(program.language);
    if (!folder.empty() && (has_file_named(program, "build") || has_file_named(program, "run"))) {
      build_ += fmt::format("(cd {} && if [ -e build ]; then ./build; fi)\n", folder);
      add_launcher(role, "", folder + "/run");
    } else if (!cpp.empty()) {
      add_compiled(role, "c++ -std=gnu++" + (year.empty() ? "20" : year), cpp);
    } else if (!c.empty()) {
      add_compiled(role, "cc -std=gnu" + (year.empty() ? "17" : year), c);
    } else if (!sources_in(program, {".py"}).empty() && program.language != "python2") {
      add_launcher(role, "python3 ", child_name(folder, python_entry(program)));
    } else {
      draft_.refuse(
          fmt::format("the {} {}, which is not in C, C++ or Python 3", role, program.name),
          "Rewrite it in one of them.");
    }
  }

  JuryProgram finish(const std::string& name, std::string run) && {
    add_file("build", build_, true);
    add_file("run", std::move(run), true);
    return {{.name = name, .files = std::move(files_)}};
  }

 private:
  void add_compiled(const std::string& role, const std::string& compiler,
                    std::vector<std::string> sources) {
    for (std::string& source : sources) source = "./" + shell_word(source);
    build_ += fmt::format("{} -O2 -I. -o {}.bin {} -lm\n", compiler, role, joined(sources, " "));
    add_launcher(role, "", role + ".bin");
  }

  void add_launcher(const std::string& role, const char* interpreter, const std::string& file) {
    add_file("run-" + role, fmt::format("exec {}\"$(dirname \"$0\")\"/{} \"$@\"\n", interpreter,
                                        shell_word(file)));
  }

  const PackageDraft& draft_;
  std::vector<NamedBlob> files_;
  std::string build_ = "#!/bin/sh\nset -e\n";
};

void adapt_testlib_checker(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const bool has_checker =
      !problem.checkers.empty() && problem.checkers[0].protocol == Protocol::Testlib;
  const bool has_interactor =
      problem.interactor && problem.interactor->protocol == Protocol::Testlib;
  if (!has_checker && !has_interactor) return;

  Adapter adapter(draft);
  if (has_checker) adapter.add_program(problem.checkers[0].program, "checker");
  if (has_interactor) adapter.add_program(problem.interactor->program, "interactor");
  const bool is_percent = problem.checker_points == CheckerPoints::Percent;
  adapter.add_file("points-unit", is_percent ? "percent\n" : "absolute\n");
  if (problem.scored) adapter.add_file("scored", "");
  JuryProgram adapted = std::move(adapter).finish("testlib", adapter_source("checker.sh"));
  problem.checkers.clear();
  if (has_interactor) {
    problem.interactor = std::move(adapted);
  } else {
    problem.checkers.push_back(std::move(adapted));
  }
  // The output passes through the feedback folder, which counts against this limit.
  problem.limits.validation_output += problem.limits.output;
}

void bundle_comparison_if_needed(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const auto needs_own_mode = [](const Test& test) {
    return std::ranges::any_of(test.checker_args, [](const std::string& arg) {
      return !arg.starts_with("float_") && !parse_real(arg) && arg != "case_sensitive" &&
             arg != "space_change_sensitive";
    });
  };
  if (!problem.checkers.empty() || problem.interactor ||
      std::ranges::none_of(problem.tests, needs_own_mode))
    return;

  // As one file it needs no scripts, and compiles well within other judges' limits.
  std::string source;
  for (const EmbeddedFile& file : adapter_sources()) {
    if (file.name.ends_with(".cpp")) source += fmt::format("#include \"{}\"\n", file.name);
  }
  Program comparison{.name = "comparison.cpp"};
  comparison.files = {{comparison.name, Blob::of_text(source)}};
  bundle_into(comparison.files, adapter_sources());
  problem.checkers.push_back({std::move(comparison)});
}

/// problemtools runs only the first output validator.
void join_checkers(PackageDraft& draft) {
  Problem& problem = draft.problem;
  if (problem.checkers.size() < 2) return;
  Adapter adapter(draft);
  for (std::size_t i = 0; i < problem.checkers.size(); ++i) {
    const std::string role = fmt::format("checker{:02}", i + 1);
    adapter.add_program(problem.checkers[i].program, role, role);
  }
  problem.checkers = {std::move(adapter).finish("all", adapter_source("each_checker.sh"))};
  problem.limits.validation_output += problem.limits.output;
}

/// DOMjudge builds just one of a validator's files, and problemtools starts the first Python file.
void add_scripts_if_needed(const PackageDraft& draft, Program& program) {
  const bool is_domjudge = draft.format == PackageFormat::Domjudge;
  for (const NamedBlob& file : program.files) {
    if (!is_domjudge || parent_name(file.name).empty()) continue;
    draft.refuse("a validator with files in a subfolder, such as " + file.name,
                 "Put all its files into one folder.");
  }
  if (has_file_named(program, "build") || has_file_named(program, "run")) return;
  const bool is_one_usual_file =
      program.files.size() == 1 &&
      !sources_in(program, {".c", ".cc", ".cpp", ".java", ".py"}).empty();
  if (is_domjudge ? is_one_usual_file : sources_in(program, {".py"}).size() < 2) return;
  Adapter adapter(draft);
  adapter.add_program(program, "validator");
  program = std::move(adapter)
                .finish(portable_name(stem_of(program.name)),
                        "#!/bin/sh\nexec sh \"$(dirname \"$0\")/run-validator\" \"$@\"\n")
                .program;
}

void adapt_input_validators(PackageDraft& draft) {
  Problem& problem = draft.problem;
  for (JuryProgram& validator : problem.input_validators) {
    if (validator.protocol != Protocol::Testlib) continue;
    Adapter adapter(draft);
    adapter.add_program(validator.program, "validator");
    validator = std::move(adapter).finish(portable_name(stem_of(validator.program.name)),
                                          adapter_source("validator.sh"));
  }
  if (!problem.input_spec) return;

  const Yaml root = parse_yaml(problem.input_spec_source.read(), "input.yaml");
  const std::string name(kExportedSpecValidator);
  problem.input_validators.push_back(
      {{.name = name,
        .files = {{name, Blob::of_text(standalone_validator(root, Protocol::Icpc))}}}});
  for (Test& test : problem.tests) {
    if (test.spec_group.empty()) continue;
    // The legacy format has one list for all validators.
    const std::string key = draft.is_legacy() ? "" : name;
    std::vector<std::string> args = draft.is_legacy() ? test.validator_args[""] : test.args;
    if (std::ranges::count(args, "--group") == 0)
      args.insert(args.begin(), {"--group", test.spec_group});
    test.validator_args[key] = std::move(args);
  }
}

}  // namespace

void adapt_jury_programs(PackageDraft& draft) {
  adapt_testlib_checker(draft);
  bundle_comparison_if_needed(draft);
  join_checkers(draft);
  adapt_input_validators(draft);
  if (!draft.is_legacy()) return;
  Problem& problem = draft.problem;
  for (JuryProgram& checker : problem.checkers) add_scripts_if_needed(draft, checker.program);
  if (problem.interactor) add_scripts_if_needed(draft, problem.interactor->program);
  if (draft.format == PackageFormat::Domjudge) return;
  for (JuryProgram& each : problem.input_validators) add_scripts_if_needed(draft, each.program);
  if (problem.grader) add_scripts_if_needed(draft, *problem.grader);
}

}  // namespace gavel
