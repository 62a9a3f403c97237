#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "generators/spec/generate.hpp"
#include "generators/spec/plan.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"
#include "judge/package/native/native.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

constexpr std::int64_t kMostTestsOfEntry = kPlannedTestLimit;
/// A generator may read its seed into an `int`.
constexpr std::uint64_t kGeneratorSeedRange = std::uint64_t{1} << 31;

std::string planned_name(const std::string& group, const std::string& name) {
  return "secret/" + child_name(group, name);
}

/// A group that input.yaml does not narrow has the whole spec's bounds.
std::string spec_group_for(const spec::Spec& input_spec, const std::string& group) {
  return std::ranges::count(spec::group_names(input_spec), group) > 0 ? group : "";
}

/// Reads one entry under `tests:`.
class EntryReader {
 public:
  EntryReader(IcpcPackage& package, const Yaml& entry, const std::string& group)
      : package_(package), entry_(entry), group_(group) {}

  std::vector<Test> read() {
    if (!is_portable_name(entry_.key) || entry_.key.size() > 100 || entry_.key == "hardened") {
      throw UserError(entry_.key_location, fmt::format("a test cannot be named '{}'", entry_.key),
                      "Use up to 100 letters, digits, '_', '.' and '-'; 'hardened' is taken.");
    }
    try {
      return entry_.is_map() ? read_map() : read_word();
    } catch (const spec::SpecError& error) {
      throw to_user_error(error, package_.files.where("input.yaml").file, entry_.location);
    }
  }

 private:
  const spec::Spec& input_spec() const {
    if (!package_.problem.input_spec) {
      entry_.fail("this test is made from input.yaml, and the problem has none",
                  "Add input.yaml, or make the test with `run:` or `file:`.");
    }
    return *package_.problem.input_spec;
  }

  Test blank(const std::string& name) const {
    return {.name = planned_name(group_, name), .origin = entry_.key_location};
  }

  std::vector<Test> read_word() const {
    const std::string word = entry_.is_scalar() ? entry_.scalar : "";
    if (word == "random") return {random_test(blank(entry_.key), seed(entry_.key, 0))};
    if (word != "boundaries" && word != "default") {
      entry_.fail(fmt::format("'{}' does not say how to make a test", entry_.key),
                  "Write boundaries, default, random, or a map with random, run, file or text.");
    }
    const std::string bounds = spec_group_for(input_spec(), group_);
    if (word == "default") {
      return default_tests_like(package_, {.origin = entry_.key_location,
                                           .default_plan = blank(entry_.key + "-").name,
                                           .spec_group = bounds});
    }
    std::vector<Test> tests;
    for (auto& [name, request] : spec::boundary_tests(input_spec(), bounds)) {
      tests.push_back(blank(entry_.key + "-" + name));
      tests.back().recipe = std::move(request);
    }
    return tests;
  }

  bool has_key(std::string_view key) const {
    return std::ranges::count(entry_.entries(), key, &Yaml::key) > 0;
  }

  void check_keys() const {
    entry_.allow_keys(
        {"random", "run", "file", "text", "count", "seed", "size", "description", "hint"});
    if (std::ranges::count_if(std::array{"random", "run", "file", "text"},
                              [&](const char* key) { return has_key(key); }) != 1) {
      entry_.fail(fmt::format("'{}' must say in one way how to make its tests", entry_.key),
                  "Give it exactly one of random, run, file and text.");
    }
    for (const char* key : {"count", "seed", "size"}) {
      const bool applies = has_key("random") || (has_key("run") && std::string_view(key) != "size");
      if (entry_.find(key) && !applies) {
        entry_.at(key).fail(fmt::format("'{}' means nothing for this kind of test", key),
                            "Remove it.");
      }
    }
  }

  std::vector<Test> read_map() {
    check_keys();
    const Yaml* count = entry_.find("count");
    const std::int64_t total = count ? count->integer(1, kMostTestsOfEntry) : 1;
    package_.count_expansion(entry_.weight() * total, entry_.location);
    std::vector<Test> tests;
    for (std::int64_t index = 1; index <= total; ++index) {
      Test test = make(count ? fmt::format("{}-{}", entry_.key, index) : entry_.key, index);
      if (const Yaml* hint = entry_.find("hint")) test.hint = hint->text();
      if (const Yaml* text = entry_.find("description")) test.description = text->text();
      tests.push_back(std::move(test));
    }
    return tests;
  }

  std::uint64_t seed(const std::string& name, std::int64_t offset) const {
    const Yaml* stated = entry_.is_map() ? entry_.find("seed") : nullptr;
    if (stated) return stated->integer(0, INT64_MAX - kMostTestsOfEntry) + offset;
    return seed_of(child_name(group_, name)) % kGeneratorSeedRange;
  }

  Test make(const std::string& name, std::int64_t index) {
    if (has_key("random")) return random_test(blank(name), seed(name, index - 1));
    if (has_key("run")) return generated_test(blank(name), seed(name, index - 1), index);
    if (has_key("file")) return copied_test(entry_.at("file"), blank(name).name);
    Test test = blank(name);
    const std::string& text = entry_.at("text").text();
    test.input = Blob::of_text(text.empty() || text.ends_with('\n') ? text : text + "\n");
    return test;
  }

  Test random_test(Test test, std::uint64_t test_seed) const {
    spec::Request request{.seed = test_seed, .group = spec_group_for(input_spec(), group_)};
    if (const Yaml* settings = entry_.is_map() ? entry_.find("random") : nullptr) {
      for (const Yaml& setting : settings->entries()) {
        request.settings.emplace_back(setting.key, setting.text());
      }
    }
    if (const Yaml* size = entry_.is_map() ? entry_.find("size") : nullptr) {
      request.size = size->integer(1, 1'000'000'000);
    }
    spec::check_request(input_spec(), request);
    test.recipe = std::move(request);
    return test;
  }

  Test generated_test(Test test, std::uint64_t test_seed, std::int64_t index) {
    const Yaml& command = entry_.at("run");
    const std::string& text = command.text();
    if (index > 1 && text.find("{seed}") == std::string::npos &&
        text.find("{index}") == std::string::npos) {
      command.fail("every run of this command would make the same test",
                   "Pass {seed} or {index} to the generator, or remove count.");
    }
    const std::vector<std::string> words =
        split_command(replaced(text, "{index}", std::to_string(index)));
    if (words.empty())
      command.fail("this names no generator", "Write, for example, gen.cpp {seed}.");
    const std::string name = words[0].starts_with("generators/") ? words[0].substr(11) : words[0];
    if (name.empty() || !package_.files.has("generators/" + name)) {
      command.fail(fmt::format("there is no generators/{}", name),
                   "Name a file or a folder in generators/, with its extension.");
    }
    auto& generators = package_.problem.generators;
    if (!generators.contains(name)) generators[name] = package_.jury_program("generators/" + name);
    test.recipe = GeneratorCall{
        .generator = name, .args = {words.begin() + 1, words.end()}, .seed = test_seed};
    return test;
  }

  Test copied_test(const Yaml& path, std::string name) const {
    if (!package_.files.has_file(path.text())) {
      path.fail(fmt::format("there is no file '{}'", path.text()),
                "Name it by its path from the problem's folder.");
    }
    return test_from_file(package_.files, path.text(), std::move(name));
  }

  IcpcPackage& package_;
  const Yaml& entry_;
  const std::string& group_;
};

}  // namespace

std::vector<Test> read_test_entry(IcpcPackage& package, const Yaml& entry,
                                  const std::string& group) {
  return EntryReader(package, entry, group).read();
}

std::vector<Test> default_tests(IcpcPackage& package, const std::string& group) {
  return default_tests_like(package,
                            {.origin = package.files.where("input.yaml"),
                             .default_plan = "secret/" + (group.empty() ? "" : group + "/"),
                             .spec_group = spec_group_for(*package.problem.input_spec, group)});
}

Test test_from_file(const PackageFiles& files, const std::string& path, std::string name) {
  Test test{.name = std::move(name), .origin = files.where(path)};
  test.input = with_unix_lines(files.blob(path));
  const std::string answer = child_name(parent_name(path), stem_of(path) + ".ans");
  if (files.has(answer)) test.answer = with_unix_lines(files.blob(answer));
  return test;
}

void assign_spec_groups(Problem& problem) {
  if (!problem.input_spec) return;
  for (Test& test : problem.tests) {
    const std::vector<std::string> parts = split(test.name, '/');
    if (parts.size() < 3) continue;
    test.spec_group = spec_group_for(*problem.input_spec, parts[1]);
    const std::size_t dash = parts[1].find('-');
    if (test.spec_group.empty() && test.recipe.index() == 0 &&
        parse_integer(parts[1].substr(0, dash))) {
      test.spec_group = spec_group_for(*problem.input_spec, parts[1].substr(dash + 1));
    }
  }
}

}  // namespace gavel
