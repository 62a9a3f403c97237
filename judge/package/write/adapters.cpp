#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/package/write/draft.hpp"

// An adapter is one flat folder, since DOMjudge flattens validators: the program's own files, a
// `build` script, a launcher `run-ROLE` for each program, and `run` from write/adapters/.

namespace gavel {

/// The files of write/adapters/ and of checkers/, named from the root of the checkout.
std::span<const EmbeddedFile> adapter_sources();

namespace {

std::string adapter_source(const std::string& name) {
  const std::string path = "judge/package/write/adapters/" + name;
  return std::string(std::ranges::find(adapter_sources(), path, &EmbeddedFile::name)->content);
}

class Adapter {
 public:
  explicit Adapter(const PackageDraft& draft) : draft_(draft) {}

  void add_file(const std::string& name, std::string text, bool executable = false) {
    files_.push_back({name, Blob::of_text(std::move(text)), executable});
  }

  void add_program(const Program& program, const std::string& role) {
    std::vector<std::string> compiled;
    std::vector<std::string> scripts;
    for (const NamedBlob& file : program.files) {
      const auto twin = std::ranges::find(files_, file.name, &NamedBlob::name);
      if (twin == files_.end()) {
        files_.push_back(file);
      } else if (twin->content.hash() != file.content.hash()) {
        draft_.refuse("a checker and an interactor that each have a file " + file.name,
                      "Rename one.");
      }
      const std::string extension = extension_of(file.name);
      if (extension == ".py") scripts.push_back(file.name);
      if (extension == ".cpp" || extension == ".cc" || extension == ".cxx")
        compiled.push_back("./" + shell_word(file.name));
    }
    if (!compiled.empty()) {
      build_ += fmt::format("c++ -O2 -std=gnu++20 -I. -o {}.bin {}\n", role, joined(compiled, " "));
      add_launcher(role, "", role + ".bin");
    } else if (!scripts.empty() && program.language != "python2") {
      add_launcher(role, "python3 ",
                   program.entry_point.empty() ? scripts[0] : program.entry_point);
    } else {
      draft_.refuse(
          fmt::format("the {} {}, which is in neither C++ nor Python 3", role, program.name),
          "Rewrite it in one of them.");
    }
  }

  JuryProgram finish(const std::string& name, std::string run) && {
    add_file("build", build_, true);
    add_file("run", std::move(run), true);
    return {{.name = name, .files = std::move(files_)}};
  }

 private:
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
      return arg == "lines" || arg == "exact" || arg == "any_order";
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
  adapt_input_validators(draft);
}

}  // namespace gavel
