#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"

namespace gavel {
namespace {

/// A problem written for Gavel need not state the version. One that only gained an input.yaml has
/// the marks of its own.
bool is_unmarked_native(const PackageFiles& files, const Yaml& root) {
  return (files.has("input.yaml") || files.has("tests.yaml")) && !files.has("problem_statement") &&
         !root.find("validation") && !root.find("validator_flags");
}

Edition read_edition(const PackageFiles& files, const Yaml& root) {
  const Yaml* version = root.find("problem_format_version");
  if (version == nullptr && is_unmarked_native(files, root)) return Edition::Current;
  if (version == nullptr || version->text().starts_with("legacy")) return Edition::Legacy;
  if (version->text().starts_with("2023-07")) return Edition::Draft;
  if (version->text().starts_with("2025-09")) return Edition::Current;
  version->fail(fmt::format("unknown format version '{}'", version->text()),
                "Gavel reads legacy, legacy-icpc, 2023-07-draft and 2025-09.");
}

/// A list, or one string of words.
std::vector<std::string> words_at(const Yaml& map, std::string_view key) {
  const Yaml* value = map.find(key);
  return value ? split_words(joined(value->texts(), " ")) : std::vector<std::string>{};
}

void read_type(IcpcPackage& package, const Yaml& root) {
  for (const std::string& word : words_at(root, "type")) {
    if (word == "scoring") {
      package.problem.scored = true;
    } else if (word == "interactive") {
      package.interactive = true;
    } else if (word == "multi-pass") {
      package.problem.max_passes = 2;
    } else if (word == "submit-answer") {
      root.at("type").fail("submit-answer problems are not supported",
                           "Gavel judges programs; use a judge that takes answer files.");
    } else if (word != "pass-fail") {
      root.at("type").fail(fmt::format("unknown type '{}'", word),
                           "Write pass-fail, scoring, interactive or multi-pass.");
    }
  }
}

void read_validation(IcpcPackage& package, const Yaml& root) {
  // An early draft made this a map of booleans.
  std::vector<std::string> words;
  if (const Yaml* validation = root.find("validation"); validation && validation->is_map()) {
    for (const Yaml& entry : validation->entries()) {
      if (entry.boolean()) words.push_back(entry.key);
    }
  } else {
    words = words_at(root, "validation");
  }
  for (const std::string& word : words) {
    if (word == "default") continue;
    package.custom_validation = true;
    if (word == "interactive") {
      package.interactive = true;
    } else if (word == "multi-pass" || word == "multipass") {
      package.problem.max_passes = 2;
    } else if (word == "score" || word == "scoring") {
      package.problem.checker_gives_scores = true;
    } else if (word != "custom") {
      root.at("validation")
          .fail(fmt::format("unknown validation '{}'", word),
                "Write default, or custom followed by interactive or score.");
    }
  }
  package.validator_flags = words_at(root, "validator_flags");
}

void read_grading(IcpcPackage& package, const Yaml& grading) {
  if (!grading.is_map()) return;
  package.check_keys(grading, {"objective", "show_test_data_groups", "on_reject", "range",
                               "accept_score", "reject_score"});
  const Yaml* objective = grading.find("objective");
  if (objective && objective->text() != "max" && objective->text() != "min") {
    objective->fail(fmt::format("objective cannot be '{}'", objective->text()),
                    "Write max or min.");
  }
  if (const Yaml* shown = grading.find("show_test_data_groups"); shown && !shown->boolean()) {
    add_unused_keys(package.problem, grading, {"show_test_data_groups"},
                    "contestants always see the groups' scores");
  }
  for (Yaml entry : grading.items) {
    if (entry.key == "objective") package.problem.lower_score_is_better = entry.scalar == "min";
    if (entry.key == "on_reject") entry.scalar = entry.scalar == "grade" ? "continue" : "break";
    if (entry.key == "on_reject" || entry.key == "range" || entry.key.ends_with("_score")) {
      package.old_grading.push_back(std::move(entry));
    }
  }
}

void read_time_rules(IcpcPackage& package, const Yaml& limits) {
  TimeRules& rules = package.problem.time_rules;
  if (package.edition == Edition::Legacy) {
    rules = {.accepted_to_limit = 5, .limit_to_too_slow = 2, .strict_margins = false};
  }
  const auto read_factor = [](const Yaml& map, const char* key, double& factor) {
    if (const Yaml* value = map.find(key)) factor = value->real(1, 10'000);
  };
  read_factor(limits, "time_multiplier", rules.accepted_to_limit);
  read_factor(limits, "time_safety_margin", rules.limit_to_too_slow);
  if (const Yaml* multipliers = limits.find("time_multipliers")) {
    package.check_keys(*multipliers, {"ac_to_time_limit", "time_limit_to_tle"});
    read_factor(*multipliers, "ac_to_time_limit", rules.accepted_to_limit);
    read_factor(*multipliers, "time_limit_to_tle", rules.limit_to_too_slow);
  }
}

void read_limits(IcpcPackage& package, const Yaml& limits) {
  package.check_keys(
      limits, {"time_limit", "time_resolution", "time_multipliers", "time_multiplier",
               "time_safety_margin", "memory", "output", "code", "compilation_time",
               "compilation_memory", "validation_time", "validation_memory", "validation_output",
               "validation_passes", "generator_time", "visualizer_time"});
  const auto read_time = [&](const char* key, auto& target) {
    if (const Yaml* value = limits.find(key)) {
      target = read_time_limit(value->text(), std::chrono::seconds(1), key, value->location);
    }
  };
  const auto read_size = [&](const char* key, Bytes unit, Bytes& target) {
    if (const Yaml* value = limits.find(key)) {
      target = read_size_limit(value->text(), unit, key, value->location);
    }
  };
  Problem& problem = package.problem;
  read_time("time_limit", problem.limits.time);
  read_time("time_resolution", problem.time_rules.resolution);
  read_time("compilation_time", problem.limits.compilation_time);
  read_time("validation_time", problem.limits.validation_time);
  read_size("memory", kMiB, problem.limits.memory);
  read_size("output", kMiB, problem.limits.output);
  read_size("code", kKiB, problem.limits.code);
  read_size("compilation_memory", kMiB, problem.limits.compilation_memory);
  read_size("validation_memory", kMiB, problem.limits.validation_memory);
  read_size("validation_output", kMiB, problem.limits.validation_output);
  if (const Yaml* passes = limits.find("validation_passes"); passes && problem.max_passes > 1) {
    problem.max_passes = static_cast<int>(passes->integer(2, 10'000));
  } else {
    add_unused_keys(problem, limits, {"validation_passes"}, "the problem is not multi-pass");
  }
  add_unused_keys(problem, limits, {"generator_time", "visualizer_time"},
                  "only BAPCtools reads it");
}

void read_constants(IcpcPackage& package, const Yaml& constants) {
  for (const Yaml& constant : constants.entries()) {
    const std::string& value = (constant.is_map() ? constant.at("value") : constant).text();
    package.constants[constant.key] = package.constants[constant.key + ".value"] = value;
    if (!constant.is_map()) continue;
    for (const Yaml& variant : constant.entries()) {
      package.constants[constant.key + "." + variant.key] = variant.text();
    }
  }
}

void read_titles(Problem& problem, const Yaml& name) {
  if (name.is_scalar()) problem.titles["en"] = name.scalar;
  if (!name.is_map()) return;
  for (const Yaml& title : name.entries()) {
    if (title.is_scalar()) problem.titles[title.key] = title.scalar;
  }
}

void check_problem_keys(IcpcPackage& package, const Yaml& root) {
  package.check_keys(root, {"problem_format_version",
                            "type",
                            "name",
                            "uuid",
                            "version",
                            "author",
                            "credits",
                            "source",
                            "source_url",
                            "license",
                            "rights_owner",
                            "embargo_until",
                            "embargo-until",
                            "limits",
                            "validation",
                            "validator_flags",
                            "grading",
                            "scoring",
                            "keywords",
                            "languages",
                            "allow_file_writing",
                            "constants",
                            "verified",
                            "comment",
                            "ans_is_output"});
  if (package.edition != Edition::Current) return;
  for (const char* key : {"author", "source_url", "validation", "validator_flags", "grading"}) {
    if (const Yaml* value = root.find(key)) {
      add_warning(package.problem, value->key_location,
                  fmt::format("'{}' belongs to the legacy format; other tools may refuse it", key),
                  "`gavel import` rewrites the problem in the 2025-09 form.");
    }
  }
}

void read_minor_keys(Problem& problem, const Yaml& root) {
  if (const Yaml* writing = root.find("allow_file_writing")) {
    problem.asks_for_file_writing = writing->boolean();
    if (!problem.asks_for_file_writing) {
      add_unused_keys(problem, root, {"allow_file_writing"},
                      "a submission may always write in its working folder");
    }
  }
  add_unused_keys(problem, root, {"verified", "comment", "ans_is_output"},
                  "only BAPCtools reads it");
  if (!problem.scored && (problem.checker_gives_scores || problem.lower_score_is_better)) {
    add_skipped(problem, root.location, "scores are asked for, but the problem is pass-fail",
                "Write `type: scoring` here.");
  }
}

}  // namespace

void read_problem_yaml(IcpcPackage& package) {
  const PackageFiles& files = package.files;
  const Yaml root = files.has("problem.yaml") ? files.yaml("problem.yaml") : Yaml{};
  package.edition = read_edition(files, root);

  check_problem_keys(package, root);
  read_type(package, root);
  read_validation(package, root);
  for (const char* key : {"grading", "scoring"}) {
    if (const Yaml* grading = root.find(key)) read_grading(package, *grading);
  }

  const Yaml no_limits;
  const Yaml& limits = root.find("limits") ? root.at("limits") : no_limits;
  read_time_rules(package, limits);
  read_limits(package, limits);

  if (const Yaml* constants = root.find("constants")) read_constants(package, *constants);
  if (const Yaml* name = root.find("name")) read_titles(package.problem, *name);
  package.problem.languages = words_at(root, "languages");
  if (std::ranges::count(package.problem.languages, "all") > 0) package.problem.languages.clear();
  read_provenance(package, root);
  read_minor_keys(package.problem, root);
}

}  // namespace gavel
