#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/legacy_scores.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

bool sets_any_key(const TestData& data, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(data.settings, [&](const auto& entry) {
    return std::ranges::any_of(keys, [&](auto key) { return entry.second.find(key) != nullptr; });
  });
}

/// Whether the setting is `other` rather than `usual`.
bool read_choice(const Yaml* value, std::string_view usual, std::string_view other) {
  if (value != nullptr && value->text() != usual && value->text() != other) {
    value->fail(fmt::format("{} cannot be '{}'", value->key, value->text()),
                fmt::format("Write {} or {}.", usual, other));
  }
  return value != nullptr && value->text() == other;
}

void tidy_default_flags(const IcpcPackage& package, const Yaml& value, Group& group) {
  static const std::vector<std::string> known = {
      "worst_error", "first_error", "always_accept",          "sum",          "avg",
      "min",         "max",         "accept_if_any_accepted", "ignore_sample"};
  std::vector<std::string>& flags = group.legacy.flags;
  // The name that always_accept had until 2018.
  std::ranges::replace(flags, std::string("no_errors"), std::string("always_accept"));
  for (const std::string& flag : flags) {
    if (std::ranges::count(known, flag) == 0) {
      value.fail(fmt::format("the default grader has no flag '{}'", flag),
                 fmt::format("Use some of {}.", joined(known, ", ")));
    }
  }
  if (!group.name.empty() || package.first_failure_decides) std::erase(flags, "ignore_sample");
  if (package.first_failure_decides) std::erase(flags, "accept_if_any_accepted");
}

/// The upper end of `range`, unless it is infinite.
std::optional<double> read_range_end(const Yaml* range) {
  if (range == nullptr) return std::nullopt;
  const std::vector<std::string> ends = split_words(joined(range->texts(), " "));
  if (ends.size() != 2) range->fail("a range has two ends", "Write them as in `range: 0 100`.");
  return parse_real(ends[1]);
}

Group read_legacy_group(const IcpcPackage& package, const TestData& data, const std::string& name) {
  Group group{.name = name,
              .parent = parent_name(name),
              .aggregation = Aggregation::Grader,
              .max_score = read_range_end(data.inherited(name, "range"))};
  LegacyGrading& rules = group.legacy;
  rules.break_on_reject = !read_choice(data.inherited(name, "on_reject"), "break", "continue");
  const Yaml* grading = data.inherited(name, "grading");
  rules.custom = read_choice(grading, "default", "custom");
  if (rules.custom && !package.problem.grader) {
    grading->fail("this asks for a custom grader, and the package has none",
                  "Put it into graders/.");
  }
  if (const Yaml* flags = data.inherited(name, "grader_flags")) {
    rules.flags = split_words(joined(flags->texts(), " "));
    if (!rules.custom) tidy_default_flags(package, *flags, group);
  }
  if (const Yaml* score = data.inherited(name, "accept_score"))
    rules.accept_score = score->real(-1e15, 1e15);
  if (const Yaml* score = data.inherited(name, "reject_score"))
    rules.reject_score = score->real(-1e15, 1e15);
  return group;
}

/// A folder's group is made when its first test is met, after those of the folders above it.
void add_group_chain(IcpcPackage& package, const TestData& data, const std::string& name) {
  std::vector<Group>& groups = package.problem.groups;
  if (std::ranges::count(groups, name, &Group::name) > 0) return;
  if (!name.empty()) add_group_chain(package, data, parent_name(name));
  groups.push_back(read_legacy_group(package, data, name));
}

/// DOMjudge reads the same files in its own way, and a package that states scores with its tag was
/// written for it. `accept_score` is what a whole group earns, a folder without a file of settings
/// earns nothing, and a validator may give scores without being declared so.
void follow_domjudge_scoring(IcpcPackage& package, const TestData& data) {
  Problem& problem = package.problem;
  for (const JuryProgram& checker : problem.checkers) {
    problem.checker_gives_scores |= mentions(checker.program, "score.txt");
  }
  for (Group& group : problem.groups) {
    if (group.legacy.custom) continue;
    group.legacy.flags.emplace_back("first_error");
    const bool holds_tests = std::ranges::count(problem.tests, group.name, &Test::group) > 0;
    if (holds_tests && !problem.checker_gives_scores) group.legacy.flags.emplace_back("min");
    if (group.name.empty() && !data.settings.contains("sample")) {
      group.legacy.flags.emplace_back("ignore_sample");
      group.legacy.break_on_reject = false;
    }
  }
  add_warning(problem, package.files.where("data"),
              "scored as DOMjudge scores, since submissions carry its @EXPECTED_SCORE@ tag",
              "`gavel import` writes the rules out, so that they no longer rest on the tag.");
}

}  // namespace

bool needs_legacy_groups(const IcpcPackage& package, const TestData& data) {
  if (package.legacy_grading) return true;
  if (sets_any_key(data, {"max_score", "score_aggregation", "scoring"})) return false;
  if (package.problem.scored && package.edition == Edition::Legacy) return true;
  return sets_any_key(data, {"on_reject", "grading", "grader_flags"}) ||
         (package.problem.scored && sets_any_key(data, {"accept_score", "reject_score", "range"}));
}

void add_legacy_groups(IcpcPackage& package, const TestData& data) {
  Problem& problem = package.problem;
  std::ranges::stable_sort(problem.tests, name_precedes, &Test::name);
  for (Test& test : problem.tests) {
    test.group = parent_name(test.name);
    add_group_chain(package, data, test.group);
  }
  if (problem.groups.empty()) return;
  if (problem.scored && package.has_domjudge_scores && !package.legacy_grading) {
    follow_domjudge_scoring(package, data);
  } else {
    problem.groups[0].legacy.scores_only_accepted = !package.rejected_keep_scores;
  }
  // Parents stand first, so this visits subgroups first.
  for (auto group = problem.groups.rbegin(); group != problem.groups.rend(); ++group) {
    const std::optional<double> best = best_legacy_score(problem, *group);
    const bool is_exact = !problem.checker_gives_scores;
    if (best && (is_exact || !group->max_score || *best < *group->max_score))
      group->max_score = best;
  }
}

}  // namespace gavel
