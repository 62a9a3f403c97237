#include <algorithm>

#include "generators/spec/generate.hpp"
#include "generators/spec/plan.hpp"
#include "generators/spec/validate.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/package/native/chosen_plan.hpp"
#include "judge/package/native/native.hpp"

namespace gavel {
namespace {

/// Whether input.yaml, as it is now, can still give these tests.
bool suits_spec(const spec::Spec& input_spec, const std::vector<Test>& tests) {
  try {
    return std::ranges::all_of(tests, [&](const Test& test) {
      if (test.input) {
        return !spec::validate(input_spec, test.input->read(), {.group = test.spec_group});
      }
      spec::check_request(input_spec, std::get<spec::Request>(test.recipe));
      return true;
    });
  } catch (const spec::SpecError&) {
    return false;
  }
}

const Yaml* exact_entry(const Yaml* map, const std::string& key) {
  if (map == nullptr) return nullptr;
  const auto found = std::ranges::find(map->entries(), key, &Yaml::key);
  return found == map->entries().end() ? nullptr : &*found;
}

/// If tests.lock settles the plan, this puts its tests into `tests` and its notes into the problem.
void apply_lock(IcpcPackage& package, const Test& pattern, std::vector<Test>& tests) {
  const std::string& prefix = pattern.default_plan;
  const Yaml lock = package.files.yaml("tests.lock", DuplicateKeys::Refuse);
  format_version(lock, kNewestLockVersion);
  if (const Yaml* entry = exact_entry(lock.find("plans"), prefix)) {
    const ChosenPlan plan = read_chosen_plan(*entry);
    std::vector<Test> locked = tests_of_plan(plan, pattern);
    if (!suits_spec(*package.problem.input_spec, locked)) return;
    tests = std::move(locked);
    package.problem.plan_notes[prefix] = notes_of_plan(plan, pattern);
  } else if (exact_entry(lock.find("tests"), prefix + "small-1") &&
             exact_entry(lock.find("tests"), prefix + "min")) {
    // A lock of version 1 lists the tests that the spec alone gives.
    package.problem.plan_notes.try_emplace(prefix);
  }
}

}  // namespace

std::vector<Test> default_tests_like(IcpcPackage& package, const Test& pattern) {
  ChosenPlan from_spec;
  try {
    for (auto& [name, request] :
         spec::default_plan(*package.problem.input_spec, pattern.spec_group)) {
      from_spec.tests.push_back({name, std::move(request)});
    }
  } catch (const spec::SpecError& error) {
    throw to_user_error(error, package.files.where("input.yaml").file, pattern.origin);
  }
  std::vector<Test> tests = tests_of_plan(from_spec, pattern);
  if (!package.files.has_file("tests.lock")) return tests;
  try {
    apply_lock(package, pattern, tests);
  } catch (const UserError& error) {
    // Loading goes on, so that `generate --update` can replace the lock.
    add_skipped(
        package.problem, error.diagnostic().location,
        "the tests are chosen anew, since this cannot be read: " + error.diagnostic().message,
        "Restore the file, or run 'gavel generate --update'.");
  }
  return tests;
}

}  // namespace gavel
