#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/test_data.hpp"

namespace gavel {
namespace {

/// 2025-09 writes a list; the older versions, one string of words.
std::vector<std::string> read_arguments(const Yaml& value) {
  return value.is_list() ? value.texts() : split_words(value.text());
}

/// The format names a validator without its extension.
std::string validator_name(const Problem& problem, const std::string& written) {
  for (const JuryProgram& validator : problem.input_validators) {
    if (stem_of(validator.program.name) == written) return validator.program.name;
  }
  return written;
}

void read_validator_arguments(const Problem& problem, const Yaml& value, Test& test) {
  if (value.is_list() && !value.items.empty() && value.items[0].is_map()) {
    for (const Yaml& item : value.items) read_validator_arguments(problem, item, test);
  } else if (!value.is_map()) {
    test.validator_args[""] = read_arguments(value);
  } else if (value.find("name") && value.find("flags")) {
    test.validator_args[validator_name(problem, value.at("name").text())] =
        read_arguments(value.at("flags"));
  } else {
    for (const Yaml& entry : value.entries()) {
      if (entry.is_null()) continue;
      test.validator_args[validator_name(problem, entry.key)] = read_arguments(entry);
    }
  }
}

void apply_settings(const IcpcPackage& package, const TestData& data, const Yaml& own, Test& test) {
  const auto setting = [&](std::string_view key, std::string_view old_key) {
    for (const Yaml* value :
         {own.find(key), own.find(old_key), data.inherited(parent_name(test.name), key)}) {
      if (value != nullptr) return value;
    }
    return data.inherited(parent_name(test.name), old_key);
  };
  test.checker_args = package.validator_flags;
  if (const Yaml* value = setting("output_validator_args", "output_validator_flags")) {
    const Yaml* flags = value->is_map() ? value->find("flags") : value;
    if (flags) std::ranges::move(read_arguments(*flags), std::back_inserter(test.checker_args));
  }
  if (const Yaml* value = setting("input_validator_args", "input_validator_flags")) {
    read_validator_arguments(package.problem, *value, test);
  }
  if (const Yaml* value = setting("args", "args")) test.args = read_arguments(*value);
  if (!test.args.empty()) test.validator_args.try_emplace("");
  for (auto& [name, args] : test.validator_args)
    std::ranges::copy(test.args, std::back_inserter(args));

  if (const Yaml* value = setting("full_feedback", "full_feedback")) {
    test.full_feedback = value->boolean() && !test.sample;
  }
  if (const Yaml* hint = own.find("hint")) test.hint = hint->text();
  if (const Yaml* description = own.find("description")) test.description = description->text();
}

std::optional<Blob> part_of(const DataCase& source, const std::string& suffix) {
  const auto found = source.parts.find(suffix);
  return found == source.parts.end() ? std::nullopt : std::optional(found->second);
}

Test test_from_case(const std::string& name, const DataCase& source) {
  const auto note = [&](const char* suffix) {
    return std::string(trimmed(part_of(source, suffix).value_or(Blob()).read(64 * kKiB)));
  };
  Test test{.name = name,
            .sample = is_under(name, "sample"),
            .origin = source.origin,
            .recipe = source.recipe,
            .input = part_of(source, ".in"),
            .answer = part_of(source, ".ans"),
            .answered_by = source.answered_by,
            .files = source.files,
            .hint = note(".hint"),
            .description = note(".desc"),
            .shown_input = part_of(source, ".in.statement"),
            .shown_answer = part_of(source, ".ans.statement"),
            .interaction = part_of(source, ".interaction"),
            .download_input = part_of(source, ".in.download"),
            .download_answer = part_of(source, ".ans.download")};
  if (test.sample && !test.shown_answer) test.shown_answer = part_of(source, ".out");
  if (test.sample && !test.download_answer) test.download_answer = part_of(source, ".out");
  return test;
}

void add_self_test(IcpcPackage& package, const DataCase& source, Test test) {
  using enum SelfTest::Kind;
  const auto kind = test.name.starts_with("invalid_input")    ? InvalidInput
                    : test.name.starts_with("invalid_output") ? InvalidOutput
                                                              : ValidOutput;
  const auto output = part_of(source, ".out");
  if (test.input && (kind == InvalidInput || (test.answer && output))) {
    package.problem.self_tests.push_back({kind, std::move(test), output.value_or(Blob())});
  } else {
    add_skipped(package.problem, source.origin, "this test of the validators lacks a file",
                "Give it an .in file and, if it tests an output, .ans and .out files.");
  }
}

void add_judged_test(IcpcPackage& package, const DataCase& source, Test test) {
  const std::string base = last_name(test.name);
  for (const auto& [suffix, content] : source.parts) {
    const bool is_for_judging =
        suffix == ".in" || suffix == ".ans" || suffix == ".hint" || suffix == ".desc";
    if (test.sample || is_for_judging) continue;
    add_unused(package.problem, source.origin, base + suffix, "only samples are shown");
  }
  if (test.input || test.recipe.index() != 0) {
    if (!test.answer && !source.answer_is_made) {
      const char* how =
          source.parts.contains(".out") ? "Rename {0}.out to {0}.ans." : "Add {0}.ans beside it.";
      throw UserError(source.origin, "this input has no answer",
                      fmt::format(fmt::runtime(how), base));
    }
    package.problem.tests.push_back(std::move(test));
  } else if (test.sample && (test.interaction || test.shown_input || test.download_input)) {
    package.problem.shown_samples.push_back(std::move(test));
  }
}

/// Published archives often leave out their largest inputs, or all secret ones.
void note_missing_inputs(IcpcPackage& package, const TestData& data) {
  Problem& problem = package.problem;
  std::vector<std::string> names;
  for (const auto& [name, source] : data.cases) {
    const bool has_input = source.parts.contains(".in") || source.recipe.index() != 0;
    const bool is_shown =
        source.parts.contains(".interaction") || source.parts.contains(".in.statement");
    if (is_judged(name) && source.parts.contains(".ans") && !has_input && !is_shown)
      names.push_back(name + ".ans");
  }
  if (!names.empty()) {
    add_skipped(problem, package.files.where("data"),
                fmt::format("{} without an input cannot be judged: {}",
                            counted(names.size(), "answer"), shortened(joined(names, ", "), 200)),
                "Add the .in files, or remove the answers.");
  }
  if (std::ranges::all_of(problem.tests, &Test::sample)) {
    add_skipped(problem, package.files.where("data/secret"),
                "there are no secret tests, so only the samples are judged",
                "Add or generate them.");
  }
}

/// For the settings of a folder or of one test.
void note_unused_arguments(Problem& problem, const Yaml& settings) {
  const Yaml* feedback = settings.find("full_feedback");
  if (feedback && !feedback->boolean() &&
      feedback->location.file.find("data/sample/") != std::string::npos) {
    add_unused_keys(problem, settings, {"full_feedback"},
                    "a sample's result is always shown whole");
  }
  add_unused_keys(problem, settings,
                  {"input_visualizer_args", "output_visualizer_args", "static_validator_args"},
                  "Gavel does not run that program");
  const Yaml* flags = settings.find("output_validator_flags");
  if (flags && problem.checkers.size() > 1) {
    add_unused_keys(problem, *flags, {"name"}, "every output validator gets these flags");
  }
  for (const char* key : {"input_validator_args", "input_validator_flags"}) {
    Test named;
    if (const Yaml* value = settings.find(key)) read_validator_arguments(problem, *value, named);
    named.validator_args.erase("");
    named.validator_args.erase(stem_of(std::string(kExportedSpecValidator)));
    for (const JuryProgram& validator : problem.input_validators) {
      named.validator_args.erase(validator.program.name);
    }
    for (const auto& [name, args] : named.validator_args) {
      add_unused(problem, settings.at(key).location, fmt::format("the entry '{}'", name),
                 "Gavel runs no input validator of that name");
    }
  }
}

void check_folder_settings(IcpcPackage& package, const Yaml& settings) {
  note_unused_arguments(package.problem, settings);
  if (const Yaml* scoring = settings.find("scoring"); scoring && scoring->is_map()) {
    package.check_keys(*scoring,
                       {"score", "max_score", "aggregation", "score_aggregation", "require_pass"});
  }
  for (const char* key : {"static_validation_score", "static_validation"}) {
    const Yaml* value = settings.find(key);
    if (value == nullptr || (value->is_scalar() && lowercase(value->scalar) == "false")) continue;
    value->fail("static validation is not supported, and the result would depend on it",
                "Remove this key to judge by the tests alone.");
  }
  package.check_keys(settings, {"max_score",
                                "score_aggregation",
                                "require_pass",
                                "args",
                                "input_validator_args",
                                "output_validator_args",
                                "input_visualizer_args",
                                "output_visualizer_args",
                                "static_validator_args",
                                "static_validation",
                                "full_feedback",
                                "scoring",
                                "on_reject",
                                "grading",
                                "grader_flags",
                                "input_validator_flags",
                                "output_validator_flags",
                                "accept_score",
                                "reject_score",
                                "range"});
}

}  // namespace

void add_tests(IcpcPackage& package, const TestData& data, std::vector<Test> planned) {
  for (const auto& [folder, settings] : data.settings) check_folder_settings(package, settings);

  std::vector<std::string> names;
  for (const auto& [name, source] : data.cases) names.push_back(name);
  std::ranges::sort(names, name_precedes);
  for (const std::string& name : names) {
    const DataCase& source = data.cases.at(name);
    package.check_keys(source.settings, {"args", "input_validator_args", "output_validator_args",
                                         "input_visualizer_args", "output_visualizer_args",
                                         "full_feedback", "hint", "description"});
    note_unused_arguments(package.problem, source.settings);
    Test test = test_from_case(name, source);
    apply_settings(package, data, source.settings, test);
    (is_judged(name) ? add_judged_test : add_self_test)(package, source, std::move(test));
  }
  for (Test& test : planned) {
    apply_settings(package, data, Yaml{}, test);
    package.problem.tests.push_back(std::move(test));
  }
  note_missing_inputs(package, data);
}

std::string name_reference(IcpcPackage& package, const std::string& path, const Yaml& where) {
  const std::string name = fs::path(path).lexically_normal().relative_path().string();
  if (name.empty() || !package.files.has(name)) {
    where.fail(fmt::format("there is no '{}'", path),
               "Name a program by its path from the problem's folder, such as "
               "submissions/accepted/solution.cpp.");
  }
  const auto& examples = package.problem.examples;
  const auto example = std::ranges::find(examples, name, [](const Example& candidate) {
    return "submissions/" + candidate.program.name;
  });
  package.problem.reference =
      example == examples.end() ? package.jury_program(name) : example->program;
  return package.problem.reference->name;
}

}  // namespace gavel
