#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/package/icpc/package.hpp"

namespace gavel {

/// What a package has for one test, before the settings of its folders are applied.
struct DataCase {
  Location origin;
  std::map<std::string, Blob> parts;  ///< By suffix: ".in", ".ans.statement".
  std::vector<NamedBlob> files;
  Yaml settings;  ///< NAME.yaml
  Recipe recipe;
  bool answer_is_made = false;
  std::string answered_by;
};

/// The folder `data/`, as it is or as generators.yaml would make it. Names are relative to it.
struct TestData {
  std::map<std::string, DataCase> cases;
  std::map<std::string, Yaml> settings;  ///< test_group.yaml or testdata.yaml, by folder.

  /// The value of `key` in the nearest folder that has it, from `folder` upwards.
  const Yaml* inherited(std::string folder, std::string_view key) const;
  bool has_secret_input() const;
};

/// The suffixes of a test's files, such as ".in.statement", but not ".yaml" and ".files".
const std::vector<std::string>& test_part_suffixes();
/// Whether a test of this name is a sample or a secret one, and not a self-test.
bool is_judged(const std::string& name);

/// Leaves out what `gavel generate` wrote.
TestData read_data_folder(IcpcPackage& package);
/// Adds the tests of BAPCtools' generators.yaml that `data` lacks.
void read_generators_yaml(IcpcPackage& package, TestData& data);
/// Sets the problem's tests, `data`'s in order and then `planned`, and its self-tests.
void add_tests(IcpcPackage& package, const TestData& data, std::vector<Test> planned);

bool needs_legacy_groups(const IcpcPackage& package, const TestData& data);
void add_legacy_groups(IcpcPackage& package, const TestData& data);
/// The groups of 2025-09 and of its drafts.
void add_scored_groups(IcpcPackage& package, const TestData& data);

/// Sets the groups of a scored problem: a root, `sample` if there are samples, and `groups`, of
/// which the first is `secret`. Puts each test into the deepest one that its name lies in.
void set_scored_groups(Problem& problem, std::vector<Group> groups);

/// Makes the program at `path` the problem's reference, and returns its name.
std::string name_reference(IcpcPackage& package, const std::string& path, const Yaml& where);

}  // namespace gavel
