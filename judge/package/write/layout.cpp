#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

struct PlacedTest {
  Test* test = nullptr;
  std::vector<std::string> parts;  ///< Of the name that it would like.
};

/// Under legacy grading every folder is a group, so a group's tests lie directly in its folder.
std::vector<std::string> wanted_parts(const Test& test) {
  if (test.group.empty()) return split(test.name, '/');
  std::vector<std::string> parts = split(test.group, '/');
  const bool is_inside = test.name.starts_with(test.group + "/");
  parts.push_back(is_inside ? replaced(test.name.substr(test.group.size() + 1), "/", "-")
                            : last_name(test.name));
  return parts;
}

/// New names by old ones. A test that a group has a copy of appears under its own name only.
struct Renaming {
  std::map<std::string, std::string> tests;
  std::map<std::string, std::string> groups = {{"", ""}};
};

/// A name that would be read as something else: a folder's settings, or a test's files.
std::string harmless_part(const std::string& part) {
  const std::string name = portable_name(part);
  return name == "test_group" || name == "testdata" || name.ends_with(".files") ? name + "_" : name;
}

/// Names the members of one folder, which `tests` share up to `depth`, and all below them.
void lay_out_folder(std::span<PlacedTest> tests, std::size_t depth, const std::string& folder,
                    Renaming& renaming) {
  std::vector<std::span<PlacedTest>> members;
  std::vector<std::string> names;
  for (std::size_t start = 0, end = 0; start < tests.size(); start = end) {
    const auto shares_folder = [&](const PlacedTest& placed) {
      return placed.parts.size() > depth + 1 && placed.parts[depth] == tests[start].parts[depth];
    };
    end = start + 1;
    while (end < tests.size() && shares_folder(tests[start]) && shares_folder(tests[end])) ++end;
    members.push_back(tests.subspan(start, end - start));
    names.push_back(harmless_part(tests[start].parts[depth]));
  }
  const bool is_sorted = std::ranges::adjacent_find(names, std::greater_equal()) == names.end();
  const std::size_t width = std::to_string(names.size()).size();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string name =
        child_name(folder, is_sorted ? names[i] : fmt::format("{:0{}}-{}", i + 1, width, names[i]));
    const PlacedTest& first = members[i][0];
    if (first.parts.size() == depth + 1) {
      renaming.tests[first.test->name] = name;
      first.test->name = name;
    } else {
      const auto end = first.parts.begin() + static_cast<std::ptrdiff_t>(depth + 1);
      renaming.groups[joined({first.parts.begin(), end}, "/")] = name;
      lay_out_folder(members[i], depth + 1, name, renaming);
    }
  }
}

/// Drops the names that are gone.
void rename_all(std::vector<std::string>& names,
                const std::map<std::string, std::string>& renamed) {
  std::erase_if(names, [&](const std::string& name) { return !renamed.contains(name); });
  for (std::string& name : names) name = renamed.at(name);
}

void rename_in_expectations(Example& example, const Renaming& renaming) {
  std::vector<Expectation> kept;
  for (Expectation& rule : example.expectations) {
    const bool covers_all = rule.tests.empty() && rule.groups.empty();
    rename_all(rule.tests, renaming.tests);
    rename_all(rule.groups, renaming.groups);
    if (covers_all || !rule.tests.empty() || !rule.groups.empty()) kept.push_back(std::move(rule));
  }
  example.expectations = std::move(kept);
}

}  // namespace

void lay_out_tests(Problem& problem) {
  std::ranges::stable_partition(problem.tests,
                                [](const Test& test) { return is_under(test.name, "sample"); });
  std::vector<PlacedTest> placed;
  for (Test& test : problem.tests) placed.push_back({&test, wanted_parts(test)});
  Renaming renaming;
  lay_out_folder(placed, 0, "", renaming);

  for (Test& test : problem.tests) test.group = renaming.groups.at(test.group);
  // A group without tests gets no folder.
  std::erase_if(problem.groups,
                [&](const Group& group) { return !renaming.groups.contains(group.name); });
  for (Group& group : problem.groups) {
    group.name = renaming.groups.at(group.name);
    group.parent = renaming.groups.at(group.parent);
    rename_all(group.prerequisites, renaming.groups);
  }
  for (Example& example : problem.examples) rename_in_expectations(example, renaming);
}

}  // namespace gavel
