#include <algorithm>

#include "judge/package/icpc/package.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

std::optional<Expectation> legacy_folder_rule(const std::string& folder, bool scored) {
  using enum Verdict;
  // The text of the format and its tools differ here; what either allows is allowed. A scored
  // problem's verdict is its graders' business, so only its tests are held to the folder.
  const auto overall = [&](std::vector<Verdict> verdicts) {
    return scored ? std::vector<Verdict>{} : std::move(verdicts);
  };
  if (folder == "wrong_answer") return Expectation{.required = {WA}, .overall = overall({WA})};
  if (folder == "run_time_error") return Expectation{.required = {RTE}};
  if (folder == "time_limit_exceeded") {
    return Expectation{
        .required = {TLE}, .overall = overall({TLE, WA}), .time_bound = TimeBound::Upper};
  }
  return std::nullopt;
}

const std::map<std::string, Expectation>& folder_rules() {
  using enum Verdict;
  static const std::map<std::string, Expectation> rules = {
      {"accepted", {.permitted = {AC}, .time_bound = TimeBound::Lower}},
      {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}, .time_bound = TimeBound::Lower}},
      {"time_limit_exceeded",
       {.permitted = {AC, TLE}, .required = {TLE}, .time_bound = TimeBound::Upper}},
      {"run_time_error",
       {.permitted = {AC, RTE}, .required = {RTE}, .time_bound = TimeBound::Lower}},
      {"rejected", {.required = {WA, TLE, RTE}}},
      {"brute_force", {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}}},
      {"partially_accepted", {.partial_score = true}},
      // DOMjudge's.
      {"no_output", {.overall = {WA}}},
      {"output_limit", {.overall = {OLE}}},
      {"compiler_error", {.overall = {CE}}},
      // Misspellings that published archives have.
      {"runtime_error", {.required = {RTE}}},
      {"time_limit", {.required = {TLE}}},
  };
  return rules;
}

/// DOMjudge's file of entry points and languages, by the submission's path.
void read_submissions_json(IcpcPackage& package) {
  if (!package.files.has_file("submissions.json")) return;
  const Yaml root = package.files.yaml("submissions.json");
  for (Example& example : package.problem.examples) {
    const std::string path = "submissions/" + example.program.name;
    const Yaml* entry = root.find(path) ? root.find(path) : root.find(path + "/");
    if (entry == nullptr) continue;
    add_unused_keys(package.problem, *entry, {"team"}, "an example belongs to no team");
    if (const Yaml* start = entry->find("entry_point")) example.program.entry_point = start->text();
    if (const Yaml* language = entry->find("langid")) example.program.language = language->text();
  }
}

void add_example(IcpcPackage& package, const std::string& name) {
  const PackageFiles& files = package.files;
  if (!files.is_inside(name)) {
    add_skipped(package.problem, files.where(name),
                "this link does not lead to a file in the problem's folder, and is not followed",
                "Put a copy of the submission here.");
    return;
  }
  // A solution to unit tests may be a header and no more.
  const auto is_program = [&](const std::string& entry) { return is_program_entry(files, entry); };
  const bool is_lone_header = is_header_name(name) && sets_unit_tests(files) &&
                              std::ranges::none_of(files.entries(parent_name(name)), is_program);
  if (!is_program(name) && !is_lone_header) return;
  Example example{.program = read_program(files, name),
                  .accepted = last_name(parent_name(name)) == "accepted"};
  if (example.program.files.size() == 1 && is_machine_code(example.program.files[0].content)) {
    add_skipped(package.problem, files.where(name), "a compiled program is not a submission",
                "Remove it.");
    return;
  }
  example.program.name = name.substr(name.find('/') + 1);
  example.program.language = package.language_of(name);
  package.put_constants(example.program.files);
  package.has_domjudge_scores |= tagged_expectation(example.program).score.has_value();
  package.problem.examples.push_back(std::move(example));
}

}  // namespace

std::optional<Expectation> folder_expectation(const std::string& folder, Edition edition,
                                              bool scored) {
  std::optional<Expectation> rule;
  if (edition == Edition::Legacy) rule = legacy_folder_rule(folder, scored);
  if (!rule && folder_rules().contains(folder)) rule = folder_rules().at(folder);
  if (rule) rule->source = "folder " + folder;
  return rule;
}

void read_examples(IcpcPackage& package) {
  for (const std::string& folder : package.files.entries("submissions")) {
    for (const std::string& name : package.files.entries(folder)) add_example(package, name);
  }
  std::ranges::stable_partition(package.problem.examples, &Example::accepted);
  read_submissions_json(package);
}

}  // namespace gavel
