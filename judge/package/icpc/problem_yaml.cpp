#include <algorithm>
#include <set>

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
  }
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

/// What only people read never stops a problem from loading, so these take any shape.
std::string label_at(const Yaml& map, std::string_view key) {
  const Yaml* value = map.is_map() ? map.find(key) : nullptr;
  return value && value->is_scalar() ? value->scalar : "";
}

std::vector<std::string> people_in(const Yaml& value) {
  if (value.is_scalar()) return {value.scalar};
  std::vector<std::string> people;
  if (value.is_map()) {
    const std::string email = label_at(value, "email");
    people.push_back(label_at(value, "name") + (email.empty() ? "" : " <" + email + ">"));
  } else {
    for (const Yaml& item : value.items)
      std::ranges::move(people_in(item), std::back_inserter(people));
  }
  return people;
}

void read_credits(Provenance& provenance, const Yaml& root) {
  for (const std::string& name : split(replaced(label_at(root, "author"), " and ", ","), ',')) {
    if (!trimmed(name).empty()) provenance.credits["authors"].emplace_back(trimmed(name));
  }
  const Yaml* credits = root.find("credits");
  if (credits == nullptr) return;
  if (!credits->is_map()) {
    provenance.credits["authors"] = people_in(*credits);
    return;
  }
  for (const Yaml& role : credits->entries()) {
    if (role.key == "translators" && role.is_map()) {
      for (const Yaml& entry : role.entries()) {
        provenance.credits["translators/" + entry.key] = people_in(entry);
      }
    } else {
      provenance.credits[role.key] = people_in(role);
    }
  }
}

void read_provenance(IcpcPackage& package, const Yaml& root) {
  Provenance& provenance = package.problem.provenance;
  provenance = {.uuid = label_at(root, "uuid"),
                .source_url = label_at(root, "source_url"),
                .license = lowercase(label_at(root, "license")),
                .rights_owner = label_at(root, "rights_owner"),
                .embargo_until = label_at(root, "embargo_until")};
  read_credits(provenance, root);
  if (const Yaml* source = root.find("source")) {
    provenance.source = joined(people_in(*source), "; ");
    if (source->is_map()) provenance.source_url = label_at(*source, "url");
  }
  if (const Yaml* keywords = root.find("keywords")) {
    provenance.keywords =
        keywords->is_scalar() ? split_words(keywords->scalar) : people_in(*keywords);
  }
  static const std::set<std::string> licenses = {
      "", "unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"};
  if (!licenses.contains(provenance.license)) {
    add_warning(package.problem, root.at("license").location,
                fmt::format("the format does not know the license '{}'", provenance.license),
                "Write unknown, public domain, cc0, cc by, cc by-sa, educational or permission.");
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
}

}  // namespace gavel
