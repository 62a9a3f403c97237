#pragma once

#include <vector>

#include "judge/package/icpc/test_data.hpp"

// The files that Gavel adds to an ICPC package.

namespace gavel {

/// Reads gavel.yaml, which holds the settings that problem.yaml has no keys for.
void read_gavel_yaml(IcpcPackage& package);
/// As `Yaml::allow_keys`, but takes every spelling that `Yaml::find` does, such as `Compiler
/// flags`.
void allow_typed_keys(Yaml map, Yaml::Keys known);

/// Reads gavel.yaml's settings for exercises. The tests and the reference must have been read.
void read_coursework(IcpcPackage& package);
/// Whether gavel.yaml names unit tests, which take the place of inputs and answers.
bool sets_unit_tests(const PackageFiles& files);
/// The files and folders that gavel.yaml gives to the submission.
std::vector<std::string> data_file_paths(const PackageFiles& files);
/// Whether it is on the safe list for javac, or else on that for GCC.
bool is_safe_compiler_flag(const std::string& flag, bool is_java);
/// By language family. Throws UserError for a flag that is not known to be safe.
std::map<std::string, std::vector<std::string>> read_compiler_flags(const Yaml& value);

struct TestPlan {
  std::vector<Test> tests;
  std::vector<Group> groups;  ///< Those below `secret`; empty unless tests.yaml has `groups`.
};

/// The tests of tests.yaml or of the default plan, and then those in hardened/. Sets the problem's
/// reference and generators.
TestPlan read_test_plan(IcpcPackage& package, const TestData& data);
/// The tests of one entry under `tests:`, in the group of this name, or in none if it is empty.
std::vector<Test> read_test_entry(IcpcPackage& package, const Yaml& entry,
                                  const std::string& group);
/// The tests of the default plan, for the group of this name or for none.
std::vector<Test> default_tests(IcpcPackage& package, const std::string& group);
/// The tests of the plan that `pattern.default_plan` names: those that tests.lock holds, or else
/// those that input.yaml alone gives, which stand in until `make_tests` chooses.
std::vector<Test> default_tests_like(IcpcPackage& package, const Test& pattern);
/// The test whose input is this file, with the answer that lies beside it, if one does.
Test test_from_file(const PackageFiles& files, const std::string& path, std::string name);

void add_planned_groups(IcpcPackage& package, const std::vector<Group>& groups);
/// Makes the tests in `secret/NAME` or `secret/2-NAME` keep the bounds of input.yaml's group NAME.
void assign_spec_groups(Problem& problem);

}  // namespace gavel
