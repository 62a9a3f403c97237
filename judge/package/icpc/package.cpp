#include "judge/package/icpc/package.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/package/function/function.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// Settings of scores that the problem's kind of grading passes over. Their author expects other
/// results, so whoever judges is told.
void note_unused_scores(IcpcPackage& package, const TestData& data) {
  Problem& problem = package.problem;
  const bool is_legacy =
      !problem.groups.empty() && problem.groups[0].aggregation == Aggregation::Grader;
  const auto note = [&](const Yaml& settings, Yaml::Keys keys, const char* why) {
    for (const std::string_view key : keys) {
      const Yaml* value = settings.find(key);
      if (value == nullptr) continue;
      add_skipped(problem, value->key_location, fmt::format("'{}' has no effect: {}", key, why),
                  problem.scored ? "Remove it." : "Write `type: scoring` in problem.yaml.");
    }
  };
  const char* pass_fail = "the problem is pass-fail";
  const char* other_scheme = "the problem's groups are scored by other keys";
  for (const auto& [folder, settings] : data.settings) {
    const bool is_group =
        is_under(folder, "secret") && std::ranges::count(problem.groups, folder, &Group::name) > 0;
    if (!problem.scored || is_legacy || !is_group) {
      note(settings, {"max_score", "score_aggregation", "require_pass", "scoring"},
           !problem.scored ? pass_fail
           : is_legacy     ? other_scheme
                           : "this folder is no scored group");
    }
    if (!problem.scored || !is_legacy) {
      note(settings, {"accept_score", "reject_score", "range"},
           problem.scored ? other_scheme : pass_fail);
    }
    if (problem.scored && !is_legacy) {
      note(settings, {"on_reject", "grading", "grader_flags"}, other_scheme);
    }
  }
  const auto is_custom = [](const Group& group) { return group.legacy.custom; };
  if (problem.grader && std::ranges::none_of(problem.groups, is_custom)) {
    add_unused(problem, package.files.where("graders"), "the grader",
               "no testdata.yaml says `grading: custom`");
  }
}

void read_tests(IcpcPackage& package) {
  TestData data = read_data_folder(package);
  read_generators_yaml(package, data);
  TestPlan plan = read_test_plan(package, data);
  if (std::ranges::none_of(data.cases, [](const auto& entry) { return is_judged(entry.first); }) &&
      plan.tests.empty()) {
    throw UserError(
        package.files.where(""), "this problem has no tests",
        "Put NAME.in and NAME.ans into data/secret, or describe the input in input.yaml.");
  }

  for (const Test& test : plan.tests) data.cases.erase(test.name);
  add_tests(package, data, std::move(plan.tests));
  if (!plan.groups.empty()) {
    add_planned_groups(package, plan.groups);
  } else if (needs_legacy_groups(package, data)) {
    add_legacy_groups(package, data);
  } else if (package.problem.scored) {
    add_scored_groups(package, data);
  }
  note_unused_scores(package, data);
  assign_spec_groups(package.problem);
}

}  // namespace

void IcpcPackage::add_findings(std::vector<Diagnostic> findings) {
  for (Diagnostic& finding : findings) {
    finding.severity = edition == Edition::Current ? Severity::Error : Severity::Warning;
    problem.findings.push_back(std::move(finding));
  }
}

void IcpcPackage::check_keys(const Yaml& map, Yaml::Keys known) {
  add_findings(map.unknown_keys(known));
  std::ranges::move(map.misspelt_keys(known), std::back_inserter(problem.misspelt_keys));
}

void IcpcPackage::count_expansion(Bytes size, const Location& location) const {
  if ((expansion_ += size) <= kExpansionLimit) return;
  throw UserError(
      location,
      "settings, constants and repeated entries come to more than " + format_bytes(kExpansionLimit),
      "Lower the counts, or keep long texts in files of their own.");
}

std::string IcpcPackage::with_constants(std::string_view text, std::string_view open,
                                        std::string_view close) const {
  constexpr std::size_t kLongestName = 256;
  std::string result;
  for (std::size_t start = 0; (start = text.find(open)) != std::string_view::npos;) {
    const std::string_view rest = text.substr(start + open.size(), kLongestName);
    const std::size_t length = rest.find(close);
    const auto constant = constants.find(std::string(rest.substr(0, length)));
    if (length == std::string_view::npos || constant == constants.end()) {
      result += text.substr(0, start + 1);
      text.remove_prefix(start + 1);
    } else {
      count_expansion(constant->second.size(), files.where("problem.yaml"));
      result.append(text.substr(0, start)).append(constant->second);
      text.remove_prefix(start + open.size() + length + close.size());
    }
  }
  return result.append(text);
}

void IcpcPackage::put_constants(std::vector<NamedBlob>& sources) const {
  if (constants.empty()) return;
  for (NamedBlob& source : sources) {
    const std::string text = source.content.read();
    const bool is_binary = text.find('\0') != std::string::npos;
    if (!is_binary) source.content = Blob::of_text(with_constants(text));
  }
}

std::string IcpcPackage::language_of(const std::string& path) const {
  const auto found = program_languages.find(path);
  return found == program_languages.end() ? "" : found->second;
}

Program IcpcPackage::jury_program(const std::string& name) const {
  Program program = read_jury_program(files, name);
  put_constants(program.files);
  program.language = language_of(name);
  return program;
}

Problem read_icpc_package(const PackageFiles& files) {
  IcpcPackage package(files);
  read_problem_yaml(package);
  read_domjudge_settings(package);
  read_gavel_yaml(package);
  read_jury_programs(package);
  read_documents(package);
  read_input_yaml(files, package.problem);
  read_examples(package);
  if (!sets_unit_tests(files)) read_tests(package);
  read_expectations(package);
  read_coursework(package);
  read_function(files, package.problem);

  Problem& problem = package.problem;
  if (!problem.limits.time && !files.has("problem.yaml") && problem.examples.empty()) {
    problem.limits.time = kDefaultTimeLimit;
  }
  return std::move(problem);
}

}  // namespace gavel
