#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/package/native/native.hpp"

namespace gavel {
namespace {

void add_entries(IcpcPackage& package, const Yaml& entries, const std::string& group,
                 TestPlan& plan) {
  for (const Yaml& entry : entries.entries()) {
    std::ranges::move(read_test_entry(package, entry, group), std::back_inserter(plan.tests));
    if (plan.tests.size() > kPlannedTestLimit) {
      entry.fail(fmt::format("the plan has more than {} tests", kPlannedTestLimit),
                 "Lower the counts.");
    }
  }
}

Aggregation read_scoring(const Yaml* value) {
  if (value == nullptr || value->text() == "all") return Aggregation::PassFail;
  if (value->text() == "sum") return Aggregation::Sum;
  if (value->text() == "min") return Aggregation::Min;
  value->fail(fmt::format("scoring cannot be '{}'", value->text()), "Write all, sum or min.");
}

std::vector<std::string> read_requirements(const Yaml* value, const std::vector<Group>& earlier) {
  std::vector<std::string> names;
  if (value == nullptr) return names;
  for (const std::string& name : value->texts()) {
    names.push_back(name == "sample" ? name : "secret/" + name);
    if (name != "sample" && std::ranges::count(earlier, names.back(), &Group::name) == 0) {
      value->fail(fmt::format("'{}' is not an earlier group", name),
                  "Name sample, or a group that stands above this one.");
    }
  }
  return names;
}

void add_planned_group(IcpcPackage& package, const TestData& data, const Yaml& entry,
                       TestPlan& plan) {
  if (!is_portable_name(entry.key) || entry.key == "sample" || entry.key == "hardened") {
    throw UserError(entry.key_location, fmt::format("a group cannot be named '{}'", entry.key),
                    "Use letters, digits, '_', '.' and '-'; 'sample' and 'hardened' are taken.");
  }
  entry.allow_keys({"points", "requires", "scoring", "tests"});
  const std::string name = "secret/" + entry.key;
  plan.groups.push_back({.name = name,
                         .parent = "secret",
                         .aggregation = read_scoring(entry.find("scoring")),
                         .max_score = entry.at("points").real(0, 1e9),
                         .prerequisites = read_requirements(entry.find("requires"), plan.groups)});

  const std::size_t before = plan.tests.size();
  if (const Yaml* tests = entry.find("tests")) add_entries(package, *tests, entry.key, plan);
  const auto is_member = [&](const auto& found) {
    return is_under(found.first, name) && found.second.parts.contains(".in");
  };
  if (plan.tests.size() > before || std::ranges::any_of(data.cases, is_member)) return;
  if (!package.problem.input_spec) {
    entry.fail(fmt::format("the group '{}' has no tests", entry.key),
               fmt::format("Give it `tests:`, or put files into data/{}.", name));
  }
  std::ranges::move(default_tests(package, entry.key), std::back_inserter(plan.tests));
}

void add_hardened_tests(const PackageFiles& files, const TestData& data, TestPlan& plan) {
  for (const std::string& path : files.files_below("hardened")) {
    if (!path.ends_with(".in")) continue;
    const std::string name = path.substr(0, path.size() - 3).substr(path.find('/') + 1);
    const std::string group = "secret/" + name.substr(0, name.find('/'));
    const auto lies_in_group = [&](const auto& found) {
      return found.first.starts_with(group + "/");
    };
    const bool is_grouped = name.find('/') != std::string::npos &&
                            (std::ranges::count(plan.groups, group, &Group::name) > 0 ||
                             std::ranges::any_of(data.cases, lies_in_group));
    const std::string test =
        is_grouped ? group + "/hardened" + name.substr(name.find('/')) : "secret/hardened/" + name;
    plan.tests.push_back(test_from_file(files, path, test));
  }
}

void check_unique_names(const std::vector<Test>& tests) {
  std::set<std::string> names;
  for (const Test& test : tests) {
    if (!names.insert(test.name).second) {
      throw UserError(test.origin, fmt::format("there are two tests named '{}'", test.name),
                      "Rename this one.");
    }
  }
}

}  // namespace

TestPlan read_test_plan(IcpcPackage& package, const TestData& data) {
  const PackageFiles& files = package.files;
  const Yaml root =
      files.has("tests.yaml") ? files.yaml("tests.yaml", DuplicateKeys::Refuse) : Yaml{};
  if (files.has("tests.yaml") && root.is_null()) {
    throw UserError(files.where("tests.yaml"), "this file is empty",
                    "Restore it if it was cut short. For the default plan, remove it.");
  }
  format_version(root, 1);
  root.allow_keys({"version", "reference", "tests", "groups"});
  if (const Yaml* path = root.find("reference")) name_reference(package, path->text(), *path);

  TestPlan plan;
  const Yaml* tests = root.find("tests");
  const Yaml* groups = root.find("groups");
  if (tests && groups) {
    throw UserError(tests->key_location, "a plan has either tests or groups",
                    "Move these tests into a group.");
  }
  if (tests) {
    add_entries(package, *tests, "", plan);
  } else if (groups) {
    for (const Yaml& entry : groups->entries()) add_planned_group(package, data, entry, plan);
  } else if (package.problem.input_spec && !data.has_secret_input()) {
    plan.tests = default_tests(package, "");
  }
  add_hardened_tests(files, data, plan);
  check_unique_names(plan.tests);
  return plan;
}

void add_planned_groups(IcpcPackage& package, const std::vector<Group>& groups) {
  std::vector<Group> all = {{.name = "secret", .aggregation = Aggregation::Sum, .max_score = 0}};
  for (const Group& group : groups) {
    *all[0].max_score += *group.max_score;
    all.push_back(group);
  }
  set_scored_groups(package.problem, std::move(all));
}

}  // namespace gavel
