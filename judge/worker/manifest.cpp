#include "judge/worker/manifest.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/json_codec.hpp"
#include "judge/package/input_yaml.hpp"

namespace gavel {

// Stored manifests must stay readable: never rename a key, or change what it or its absence means.
// Version 2 adds `coursework` and what olympiad tasks need. A problem without those keeps version
// 1, and so its hash.
constexpr int kManifestVersion = 2;

struct Manifest {
  int version = 1;
  Problem problem;
};

struct RequestSetting {
  std::string name;
  std::string value;
};

// JsonCodec finds these by their arguments, which it could not do in an anonymous namespace.

static constexpr auto words_for(Aggregation /*unused*/) {
  return std::array{"pass_fail", "sum", "min", "grader", "product"};
}

static constexpr auto words_for(Protocol /*unused*/) {
  return std::array{"icpc", "testlib", "cms"};
}

static constexpr auto words_for(CheckerPoints /*unused*/) {
  return std::array{"absolute", "percent"};
}

static constexpr auto words_for(UnitFramework /*unused*/) {
  return std::array{"pytest", "junit", "googletest"};
}

static void describe(JsonCodec& field, MakeRule& rule) {
  field("program", rule.program);
  field("target", rule.target);
}

static void describe(JsonCodec& field, UnitTests& tests) {
  field("framework", tests.framework);
  field("files", tests.files);
}

static void describe(JsonCodec& field, Coursework& coursework) {
  field("spacing_credit", coursework.spacing_credit);
  field("compiler_flags", coursework.compiler_flags);
  field("make", coursework.make);
  field("memory_check", coursework.memory_check);
  field("child_processes", coursework.child_processes);
  field("unit_tests", coursework.unit_tests);
}

static void describe(JsonCodec& field, Communication& communication) {
  field("copies", communication.copies);
  field("named_pipes", communication.named_pipes);
}

static void describe(JsonCodec& field, ProblemLimits& limits) {
  field("time_us", limits.time);
  field("memory", limits.memory);
  field("output", limits.output);
  field("code", limits.code);
  field("compilation_time_us", limits.compilation_time);
  field("compilation_memory", limits.compilation_memory);
  field("validation_time_us", limits.validation_time);
  field("validation_memory", limits.validation_memory);
  field("validation_output", limits.validation_output);
}

static void describe(JsonCodec& field, JuryProgram& jury) {
  field("program", jury.program);
  field("protocol", jury.protocol);
}

static void describe(JsonCodec& field, Example& example) { field("program", example.program); }

static void describe(JsonCodec& field, LegacyGrading& legacy) {
  field("break_on_reject", legacy.break_on_reject);
  field("custom", legacy.custom);
  field("flags", legacy.flags);
  field("accept_score", legacy.accept_score);
  field("reject_score", legacy.reject_score);
  field("scores_only_accepted", legacy.scores_only_accepted);
}

static void describe(JsonCodec& field, Group& group) {
  field("name", group.name);
  field("parent", group.parent);
  field("aggregation", group.aggregation);
  field("max_score", group.max_score);
  field("prerequisites", group.prerequisites);
  field("legacy", group.legacy);
}

static void describe(JsonCodec& field, GeneratorCall& call) {
  field("generator", call.generator);
  field("args", call.args);
  field("seed", call.seed);
  field("tries", call.tries);
  field("output_file", call.output_file);
  field("header", call.header);
  field("footer", call.footer);
}

static void describe(JsonCodec& field, RequestSetting& setting) {
  field("name", setting.name);
  field("value", setting.value);
}

static void describe(JsonCodec& field, spec::Request& request) {
  field("seed", request.seed);
  field("group", request.group);
  field("size", request.size);

  std::vector<RequestSetting> settings;
  for (const auto& [name, value] : request.settings) settings.push_back({name, value});
  field("settings", settings);
  if (!field.reading()) return;
  for (const auto& [name, value] : settings) request.settings.emplace_back(name, value);
}

template <typename Alternative>
static void describe_recipe(JsonCodec& field, std::string_view key, Recipe& recipe) {
  std::optional<Alternative> alternative;
  if (const auto* held = std::get_if<Alternative>(&recipe)) alternative = *held;
  field(key, alternative);
  if (alternative) recipe = std::move(*alternative);
}

static void describe(JsonCodec& field, Test& test) {
  field("name", test.name);
  field("group", test.group);
  field("sample", test.sample);
  describe_recipe<spec::Request>(field, "random", test.recipe);
  describe_recipe<GeneratorCall>(field, "run", test.recipe);
  field("input", test.input);
  field("answer", test.answer);
  field("answered_by", test.answered_by);
  field("args", test.args);
  field("files", test.files);
  field("checker_args", test.checker_args);
  field("validator_args", test.validator_args);
  field("spec_group", test.spec_group);
  field("points", test.points);
  field("hint", test.hint);
  field("full_feedback", test.full_feedback);
}

static void describe_judging(JsonCodec& field, Problem& problem) {
  field("limits", problem.limits);
  field("tests", problem.tests);
  field("scored", problem.scored);
  field("lower_score_is_better", problem.lower_score_is_better);
  field("groups", problem.groups);
  field("grader", problem.grader);
  field("checkers", problem.checkers);
  field("interactor", problem.interactor);
  field("max_passes", problem.max_passes);
  field("checker_gives_scores", problem.checker_gives_scores);
  field("checker_points", problem.checker_points);
  field("input_file", problem.input_file);
  field("output_file", problem.output_file);
  field("languages", problem.languages);
  field("included_files", problem.included_files);
  field("submission_stem", problem.submission_stem);
  field("communication", problem.communication);
  if (problem.output_only || field.reading()) field("output_only", problem.output_only);
}

static void describe_searching(JsonCodec& field, Problem& problem) {
  field("input_validators", problem.input_validators);
  field("generators", problem.generators);
  field("reference", problem.reference);

  // They check the inputs of an inferred format.
  std::vector<Example> accepted;
  if (!problem.input_spec)
    std::ranges::copy_if(problem.examples, std::back_inserter(accepted), &Example::accepted);
  field("accepted_examples", accepted);

  std::erase_if(problem.examples, [&](const Example& example) {
    return std::ranges::count(problem.tests, example.program.name, &Test::answered_by) == 0;
  });
  field("answering_examples", problem.examples);
  for (const Example& example : accepted) problem.examples.push_back({example.program, true});

  std::optional<Blob> source;
  if (problem.input_spec) source = problem.input_spec_source;
  field("input_spec", source);
  if (!field.reading() || !source) return;
  problem.input_spec_source = *source;
  problem.input_spec = read_input_spec(parse_yaml(source->read(), "input.yaml"));
}

static void describe(JsonCodec& field, Manifest& manifest) {
  field("version", manifest.version);
  if (manifest.version > kManifestVersion) {
    throw HostError(fmt::format("a problem's manifest has version {}, which needs a later Gavel",
                                manifest.version));
  }
  field("id", manifest.problem.id);
  describe_judging(field, manifest.problem);
  if (manifest.version > 1) field("coursework", manifest.problem.coursework);
  describe_searching(field, manifest.problem);
}

void describe(JsonCodec& field, Program& program) {
  field("name", program.name);
  field("files", program.files);
  field("language", program.language);
  field("entry_point", program.entry_point);
}

static bool needs_version_2(const Problem& problem) {
  const auto has_header = [](const Test& test) {
    const auto* call = std::get_if<GeneratorCall>(&test.recipe);
    return call != nullptr && !(call->header + call->footer).empty();
  };
  return problem.coursework.affects_judging() || problem.communication || problem.output_only ||
         !problem.submission_stem.empty() || std::ranges::any_of(problem.tests, has_header) ||
         std::ranges::count(problem.checkers, Protocol::Cms, &JuryProgram::protocol) > 0 ||
         std::ranges::count(problem.groups, Aggregation::Product, &Group::aggregation) > 0;
}

std::string save_manifest(const PreparedProblem& prepared, const BlobSink& keep) {
  const Problem& problem = prepared.problem();
  const int version = needs_version_2(problem) ? 2 : 1;
  const Blob manifest = Blob::of_text(JsonCodec::write(Manifest{version, problem}, keep));
  keep(manifest);
  return manifest.hash();
}

PreparedProblem load_manifest(const std::string& version, const BlobSource& fetch) {
  return PreparedProblem(JsonCodec::read<Manifest>(fetch(version).read(), fetch).problem);
}

}  // namespace gavel
