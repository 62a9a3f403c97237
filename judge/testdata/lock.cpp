#include "judge/testdata/lock.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "generators/spec/generate.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"
#include "judge/package/native/chosen_plan.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {
namespace {

/// Enough to tell files apart, and short enough for one line a test.
constexpr std::size_t kLockDigits = 16;

struct LockEntry {
  std::string recipe;
  std::string input;
  std::string answer;
  Location location;
};

struct LockFile {
  std::int64_t revision = spec::kGeneratorRevision;
  std::map<std::string, ChosenPlan> plans;  ///< By `Test::default_plan`.
  std::map<std::string, LockEntry> entries;
};

fs::path lock_path(const Problem& problem) { return problem.root / "tests.lock"; }

LockFile read_lock(const Problem& problem) {
  LockFile lock;
  if (!fs::is_regular_file(lock_path(problem))) return lock;
  const Yaml root = load_yaml(lock_path(problem));
  format_version(root, kNewestLockVersion);
  root.allow_keys({"version", "generator_revision", "plans", "tests"});
  if (root.find("generator_revision") == nullptr) {
    root.fail("the lock is incomplete: it has no 'generator_revision'",
              "Restore the file, or run 'gavel generate --update'.");
  }
  lock.revision = root.at("generator_revision").integer(1, 1'000'000);
  if (const Yaml* plans = root.find("plans")) {
    for (const Yaml& plan : plans->entries()) lock.plans[plan.key] = read_chosen_plan(plan);
  }
  if (const Yaml* tests = root.find("tests")) {
    for (const Yaml& entry : tests->entries()) {
      entry.allow_keys({"recipe", "input", "answer"});
      lock.entries[entry.key] = {entry.at("recipe").text(), entry.at("input").text(),
                                 entry.at("answer").text(), entry.key_location};
    }
  }
  return lock;
}

/// Of sources, not of compiled programs, and without carriage returns, so that it is the same on
/// every machine.
std::string recipe_hash(const Problem& problem, const Test& test) {
  Hash hash;
  hash.field(recipe_text(test.recipe));
  auto add_source = [&](const Blob& source) { hash.field(replaced(source.read(), "\r", "")); };
  if (const auto* call = std::get_if<GeneratorCall>(&test.recipe)) {
    const auto generator = problem.generators.find(call->generator);
    if (generator != problem.generators.end()) {
      for (const NamedBlob& file : generator->second.files) add_source(file.content);
    }
  } else if (std::holds_alternative<spec::Request>(test.recipe)) {
    add_source(problem.input_spec_source);
  }
  return hash.finish();
}

std::map<std::string, LockEntry> current_entries(const Problem& problem) {
  std::map<std::string, LockEntry> entries;
  for (const Test& test : problem.tests) {
    if (std::holds_alternative<std::monostate>(test.recipe) && !test.answer_was_made) continue;
    entries[test.name] = {recipe_hash(problem, test).substr(0, kLockDigits),
                          test.input.value().hash().substr(0, kLockDigits),
                          test.answer.value().hash().substr(0, kLockDigits), test.origin};
  }
  return entries;
}

/// The default plans whose tests the lock does not list yet. If it lists them without a plan, they
/// are those that the spec alone gives.
std::map<std::string, ChosenPlan> unlocked_plans(const Problem& problem, const LockFile& lock) {
  std::map<std::string, ChosenPlan> plans;
  for (const Test& test : problem.tests) {
    const std::string& prefix = test.default_plan;
    if (prefix.empty() ||
        (lock.entries.contains(prefix + "small-1") && lock.entries.contains(prefix + "min")))
      continue;
    ChosenTest chosen{.name = test.name.substr(prefix.size())};
    if (const auto* request = std::get_if<spec::Request>(&test.recipe)) {
      chosen.request = *request;
    } else {
      chosen.text = test.input.value().read();
    }
    plans[prefix].tests.push_back(std::move(chosen));
    plans[prefix].notes = problem.plan_notes.at(prefix);
  }
  return plans;
}

std::string cause_of_difference(const Problem& problem, const std::string& name,
                                const LockFile& lock, const LockEntry& now) {
  const LockEntry& locked = lock.entries.at(name);
  if (locked.input == now.input) return "its answer has changed, and its input has not";
  const Test& test = *std::ranges::find(problem.tests, name, &Test::name);
  const Recipe& recipe = test.recipe;
  if (std::holds_alternative<std::monostate>(recipe)) {
    return test.default_plan.empty() ? "its input file has changed" : "its plan was chosen anew";
  }
  if (locked.recipe != now.recipe) return "its recipe, generator or input.yaml has changed";
  if (std::holds_alternative<spec::Request>(recipe) && lock.revision != spec::kGeneratorRevision) {
    return fmt::format("it was made by revision {} of Gavel's generators, and this is {}",
                       lock.revision, spec::kGeneratorRevision);
  }
  return "the same recipe gave other bytes, so its generator is not deterministic";
}

}  // namespace

std::vector<Diagnostic> compare_with_lock(const Problem& problem) {
  const LockFile lock = read_lock(problem);
  const std::map<std::string, LockEntry> current = current_entries(problem);
  const std::string update = "If that is meant, run 'gavel generate --update'.";
  std::vector<Diagnostic> found;
  for (const auto& [name, now] : current) {
    const auto locked = lock.entries.find(name);
    if (locked == lock.entries.end()) {
      found.push_back({{lock_path(problem)},
                       name + " has no entry",
                       "Run 'gavel generate'.",
                       Severity::Warning});
    } else if (locked->second.input != now.input || locked->second.answer != now.answer) {
      found.push_back({locked->second.location,
                       name + " differs: " + cause_of_difference(problem, name, lock, now),
                       update});
    }
  }
  for (const auto& [name, locked] : lock.entries) {
    if (current.contains(name)) continue;
    found.push_back({locked.location, name + " is no longer a test", update, Severity::Warning});
  }
  return found;
}

void write_lock(const Problem& problem, bool update) {
  LockFile lock = update ? LockFile() : read_lock(problem);
  lock.plans.merge(unlocked_plans(problem, lock));
  lock.entries.merge(current_entries(problem));
  const bool exists = fs::exists(lock_path(problem));
  if (lock.entries.empty() && !exists) return;
  std::string text = fmt::format(
      "# Written by 'gavel generate'. Commit it: it shows that the tests come out the same.\n"
      "version: {}\ngenerator_revision: {}\n",
      lock.plans.empty() ? 1 : kNewestLockVersion, lock.revision);
  if (!lock.plans.empty()) text += "plans:\n";
  for (const auto& [prefix, plan] : lock.plans) {
    text += fmt::format("  {}:\n{}", yaml_text(prefix), chosen_plan_yaml(plan));
  }
  text += "tests:\n";
  for (const auto& [name, entry] : lock.entries) {
    text += fmt::format("  {}: {{recipe: {}, input: {}, answer: {}}}\n", yaml_text(name),
                        entry.recipe, entry.input, entry.answer);
  }
  // A lock that passes the limits of a YAML file could never be read again.
  parse_yaml(text, lock_path(problem));
  if (!exists || read_file(lock_path(problem)) != text) write_file(lock_path(problem), text);
}

}  // namespace gavel
