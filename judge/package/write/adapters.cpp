#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/adapter.hpp"
#include "judge/package/icpc/package.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {

/// The files of write/adapters/ and of checkers/, named from the root of the checkout.
std::span<const EmbeddedFile> adapter_sources();

namespace {

std::string adapter_source(const std::string& name) {
  const std::string path = "judge/package/write/adapters/" + name;
  return std::string(std::ranges::find(adapter_sources(), path, &EmbeddedFile::name)->content);
}

Adapter adapter_for(const PackageDraft& draft) {
  return Adapter(
      [&](const std::string& what, const std::string& remedy) { draft.refuse(what, remedy); });
}

void adapt_testlib_checker(PackageDraft& draft) {
  Problem& problem = draft.problem;
  const bool has_checker =
      !problem.checkers.empty() && problem.checkers[0].protocol == Protocol::Testlib;
  const bool has_interactor =
      problem.interactor && problem.interactor->protocol == Protocol::Testlib;
  if (!has_checker && !has_interactor) return;

  Adapter adapter = adapter_for(draft);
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

  problem.checkers.push_back({comparison_program()});
}

/// problemtools runs only the first output validator.
void join_checkers(PackageDraft& draft) {
  Problem& problem = draft.problem;
  if (problem.checkers.size() < 2) return;
  Adapter adapter = adapter_for(draft);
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
  Adapter adapter = adapter_for(draft);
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
    Adapter adapter = adapter_for(draft);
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

Program comparison_program(std::string source) {
  // As one file it needs no scripts, and compiles well within other judges' limits.
  for (const EmbeddedFile& file : adapter_sources()) {
    if (file.name.ends_with(".cpp")) source += fmt::format("#include \"{}\"\n", file.name);
  }
  Program comparison{.name = "comparison.cpp"};
  comparison.files = {{comparison.name, Blob::of_text(source)}};
  bundle_into(comparison.files, adapter_sources());
  return comparison;
}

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
