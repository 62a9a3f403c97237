#include <algorithm>

#include "judge/package/programs.hpp"
#include "judge/package/tps/tps.hpp"

namespace gavel {
namespace {

bool is_correct_verdict(const std::string& verdict) {
  return verdict == "correct" || verdict == "model_solution";
}

/// Adds what a verdict of TPS demands of these subtasks. One that is unknown demands nothing.
void expect_tps_verdict(const std::string& verdict, const std::vector<Group>& subtasks,
                        Example& example) {
  using enum Verdict;
  static const std::map<std::string, Expectation> rules = {
      {"incorrect", {.required = {WA}}},
      {"time_limit", {.required = {TLE}}},
      {"memory_limit", {.required = {RTE}}},
      {"runtime_error", {.required = {RTE}}},
      {"time_limit_and_runtime_error", {.required = {TLE, RTE}}},
      {"failed", {.partial_score = true}},
      {"partially_correct", {.partial_score = true}}};
  const std::string source = "its verdict " + verdict;
  if (is_correct_verdict(verdict)) {
    for (const Group& group : subtasks) {
      example.expectations.push_back({.source = source,
                                      .groups = {group.name},
                                      .permitted = {AC},
                                      .score = {{*group.max_score, *group.max_score}},
                                      .time_bound = TimeBound::Lower});
    }
  } else if (rules.contains(verdict) && !subtasks.empty()) {
    Expectation& rule = example.expectations.emplace_back(rules.at(verdict));
    rule.source = source;
    for (const Group& group : subtasks) rule.groups.push_back(group.name);
  }
}

/// `exceptions` maps subtasks to the verdicts that they get instead.
void add_tps_solution(const PackageFiles& files, const std::string& name,
                      const std::string& verdict, const Yaml* exceptions, Problem& problem) {
  Example example{read_program(files, name), is_correct_verdict(verdict)};
  // The root and `secret` come first.
  std::vector<Group> rest(problem.groups.begin() + (problem.groups.size() > 2 ? 2 : 1),
                          problem.groups.end());
  for (const Yaml& other : exceptions != nullptr ? exceptions->entries() : std::vector<Yaml>()) {
    const auto subtask = std::ranges::find(rest, subtask_group(other.key), &Group::name);
    if (subtask == rest.end()) {
      add_unused(problem, other.key_location, "'" + other.key + "'", "there is no such subtask");
      continue;
    }
    expect_tps_verdict(other.text(), {*subtask}, example);
    example.accepted = example.accepted && is_correct_verdict(other.text());
    rest.erase(subtask);
  }
  expect_tps_verdict(verdict, rest, example);
  example.program.name = (example.accepted ? "accepted/" : "other/") + last_name(name);
  const auto is_taken = [&](const Example& known) {
    return known.program.name == example.program.name;
  };
  if (std::ranges::any_of(problem.examples, is_taken)) {
    example.program.name.insert(example.program.name.find('/') + 1, verdict + "-");
  }
  if (verdict == "model_solution" || (example.accepted && !problem.reference)) {
    problem.reference = example.program;
  }
  problem.examples.push_back(std::move(example));
}

}  // namespace

void read_tps_solutions(const PackageFiles& files, Problem& problem) {
  for (const std::string& folder : files.entries("solutions")) {
    for (const std::string& name : files.entries(folder)) {
      if (!is_program_entry(files, name)) continue;
      add_tps_solution(files, name, last_name(folder), nullptr, problem);
    }
  }
  const Yaml listed = files.has("solutions.json") ? read_tps_json(files, "solutions.json") : Yaml();
  for (const Yaml& entry : listed.entries()) {
    const std::string name = "solution/" + entry.key;
    if (!files.has(name)) {
      add_skipped(problem, entry.key_location, "there is no " + name, "Add it, or remove this.");
      continue;
    }
    const Yaml* verdict = entry.find("verdict");
    add_tps_solution(files, name, verdict ? verdict->text() : "", entry.find("except"), problem);
  }
  std::ranges::stable_partition(problem.examples, &Example::accepted);
}

}  // namespace gavel
