#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/generators_rules.hpp"
#include "judge/package/icpc/test_data.hpp"
#include "judge/package/programs.hpp"

namespace gavel {
namespace {

/// What an entry takes from the folders above it.
struct InheritedRules {
  const Yaml* solution = nullptr;
  std::string salt;
  int retries = 1;

  InheritedRules below(const Yaml& entry) const {
    InheritedRules rules = *this;
    if (const Yaml* value = key_of_entry(entry, "solution")) rules.solution = value;
    if (const Yaml* value = key_of_entry(entry, "random_salt")) rules.salt = value->text();
    if (const Yaml* value = key_of_entry(entry, "retries")) {
      rules.retries = static_cast<int>(value->integer(1, 10'000));
    }
    return rules;
  }
};

class GeneratorsYamlReader {
 public:
  GeneratorsYamlReader(IcpcPackage& package, TestData& data, const Yaml& root)
      : package_(package), data_(data), root_(root), case_count_(count_numbered_cases(root)) {}

  void read() {
    read_settings(root_, "");
    const InheritedRules rules = InheritedRules{}.below(root_);
    const Yaml* sections = root_.find("data");
    if (sections == nullptr) return;
    // Tests are numbered through the whole file, and these two come first.
    for (const char* name : {"sample", "secret"}) {
      if (const Yaml* section = sections->find(name)) read_folder(*section, name, rules);
    }
    add_unused_keys(package_.problem, *sections,
                    {"invalid_input", "invalid_answer", "invalid_output", "valid_output", "fuzz"},
                    "only samples and secret tests are made");
    if (rules.solution) solution_name(*rules.solution);
  }

 private:
  void note_unused_keys(const Yaml& entry) const {
    static const std::set<std::string> used = {"data",
                                               "include",
                                               "solution",
                                               "random_salt",
                                               "retries",
                                               "generators",
                                               "generate",
                                               "copy",
                                               "count",
                                               "yaml",
                                               "type",
                                               "version",
                                               "test_group.yaml",
                                               "testdata.yaml",
                                               "gitignore_generated"};
    if (!entry.is_map()) return;
    for (const Yaml& value : entry.items) {
      const bool is_text_of_part =
          std::ranges::count(test_part_suffixes(), "." + value.key) > 0 && !value.is_map();
      if (used.contains(value.key) || is_text_of_part || value.is_null()) continue;
      add_unused(package_.problem, value.key_location, fmt::format("'{}'", value.key),
                 "Gavel does not read it in this form");
    }
  }

  void read_settings(const Yaml& folder, const std::string& name) {
    note_unused_keys(folder);
    for (const char* key : {"test_group.yaml", "testdata.yaml"}) {
      if (const Yaml* settings = folder.find(key))
        data_.settings.try_emplace(name, put_constants(*settings));
    }
  }

  Yaml put_constants(Yaml value) const {
    value.scalar = package_.with_constants(value.scalar);
    for (Yaml& item : value.items) item = put_constants(std::move(item));
    return value;
  }

  /// For one more test, which holds a copy of what the entry says.
  void make_room(const Yaml& entry) const {
    if (data_.cases.size() >= kPackageFileLimit) {
      entry.fail(fmt::format("this makes more than {} tests", kPackageFileLimit),
                 "Lower the counts.");
    }
    package_.count_expansion(entry.weight(), entry.location);
  }

  /// Returns the names of all tests in it.
  std::vector<std::string> read_folder(const Yaml& folder, const std::string& name,
                                       const InheritedRules& above) {
    const InheritedRules rules = above.below(folder);
    read_settings(folder, name);
    std::vector<std::string> tests = read_includes(folder, name);
    const std::vector<const Yaml*> members = members_of(folder);
    const auto folder_count = static_cast<std::size_t>(
        std::ranges::count_if(members, [](const Yaml* member) { return !is_case_entry(*member); }));
    std::size_t folder_number = 0;
    for (const Yaml* member : members) {
      if (!member->key.empty() && !is_portable_name(member->key)) {
        throw UserError(member->key_location, fmt::format("'{}' cannot be a name", member->key),
                        "Use only letters, digits, '_', '.' and '-'.");
      }
      std::vector<std::string> added;
      if (is_case_entry(*member)) {
        added = read_cases(*member, name, is_numbered(folder), rules.below(*member));
      } else {
        const std::string part = is_numbered(folder)
                                     ? numbered_name(member->key, ++folder_number, folder_count)
                                     : member->key;
        added = read_folder(*member, child_name(name, part), rules);
      }
      std::ranges::copy(added, std::back_inserter(tests));
    }
    return tests_by_key_[folder.key] = tests;
  }

  std::vector<std::string> read_includes(const Yaml& folder, const std::string& name) {
    std::vector<std::string> tests;
    const Yaml* keys = folder.find("include");
    if (keys == nullptr) return tests;
    for (const std::string& key : keys->texts()) {
      if (!tests_by_key_.contains(key)) {
        keys->fail(fmt::format("'{}' is not an earlier test or group", key),
                   "Name one by its key.");
      }
      for (const std::string& test : tests_by_key_.at(key)) {
        if (!data_.cases.contains(test)) continue;
        make_room(entries_.contains(test) ? *entries_.at(test) : *keys);
        tests.push_back(child_name(name, last_name(test)));
        if (entries_.contains(test)) entries_[tests.back()] = entries_.at(test);
        data_.cases.try_emplace(tests.back(), data_.cases.at(test));
      }
    }
    std::ranges::sort(tests);
    tests.erase(std::ranges::unique(tests).begin(), tests.end());
    return tests;
  }

  std::vector<std::string> read_cases(const Yaml& entry, const std::string& folder, bool numbered,
                                      const InheritedRules& rules) {
    note_unused_keys(entry);
    const std::vector<std::int64_t> counts = count_values(entry);
    const auto [least, most] = std::ranges::minmax(counts);
    const std::size_t width =
        most - least + 1 != std::ssize(counts)
            ? 1
            : std::max(std::to_string(least).size(), std::to_string(most).size());
    std::vector<std::string> names;
    for (const std::int64_t count : counts) {
      std::string name =
          numbered ? numbered_name(entry.key, ++case_number_, case_count_) : entry.key;
      if (key_of_entry(entry, "count")) name += fmt::format("-{:0{}}", count, width);
      names.push_back(child_name(folder, name));
      read_case(entry, names.back(), count, rules);
    }
    return tests_by_key_[entry.key] = names;
  }

  void read_case(const Yaml& entry, const std::string& name, std::int64_t count,
                 const InheritedRules& rules) {
    if (entry.is_null() && !data_.cases.contains(name)) return;
    make_room(entry);
    entries_[name] = &entry;
    DataCase& made = data_.cases[name];
    if (made.parts.contains(".in") && made.parts.contains(".ans")) return;
    made.answer_is_made = true;
    if (rules.solution) made.answered_by = solution_name(*rules.solution);
    if (made.parts.contains(".in") || entry.is_null()) return;

    made.origin = entry.key_location;
    const Yaml* command = entry.is_scalar() ? &entry : entry.find("generate");
    if (entry.is_scalar() && entry.scalar.ends_with(".in")) {
      copy_parts(entry, entry.scalar.substr(0, entry.scalar.size() - 3), made);
    } else if (command) {
      made.recipe = read_command(*command, count, rules);
    }
    if (!entry.is_map()) return;
    if (const Yaml* path = entry.find("copy")) copy_parts(*path, path->text(), made);
    if (const Yaml* settings = entry.find("yaml")) made.settings = put_constants(*settings);
    write_parts(entry, made);
    if (made.parts.contains(".in")) made.recipe = {};
  }

  void copy_parts(const Yaml& where, const std::string& stem, DataCase& made) const {
    const std::string path = "generators/" + stem;
    const std::size_t before = made.parts.size();
    for (const std::string& suffix : test_part_suffixes()) {
      if (package_.files.has(path + suffix))
        made.parts[suffix] = package_.files.blob(path + suffix);
    }
    if (package_.files.has(path + ".yaml")) made.settings = package_.files.yaml(path + ".yaml");
    if (made.parts.size() == before) {
      where.fail(fmt::format("there is no {}.in", path), "Name it without the extension.");
    }
  }

  static void write_parts(const Yaml& entry, DataCase& made) {
    for (const std::string& suffix : test_part_suffixes()) {
      const Yaml* value = entry.find(suffix.substr(1));
      if (value == nullptr || !value->is_scalar()) continue;
      const std::string& text = value->scalar;
      made.parts[suffix] = Blob::of_text(text.empty() || text.ends_with('\n') ? text : text + "\n");
    }
  }

  GeneratorCall read_command(const Yaml& value, std::int64_t count, const InheritedRules& rules) {
    const std::string command =
        replaced(package_.with_constants(value.text()), "{count}", std::to_string(count));
    std::vector<std::string> words = split_command(replaced(command, "{name}", "testcase"));
    if (words.empty())
      value.fail("this names no generator", "Write a command, such as gen.py {seed}.");
    for (std::string& word : words) {
      // The number in {seed:N} serves only to change the hash.
      const std::size_t start = word.find("{seed:");
      if (start != std::string::npos) word.replace(start, word.find('}', start) - start, "{seed");
    }
    add_generator(words[0], value);
    return {.generator = words[0],
            .args = {words.begin() + 1, words.end()},
            .seed = bapctools_seed(rules.salt, count, command),
            .tries = rules.retries,
            .output_file = "testcase.in"};
  }

  void add_generator(const std::string& name, const Yaml& where) {
    if (package_.problem.generators.contains(name)) return;
    const Yaml* declared = root_.find("generators") ? root_.at("generators").find(name) : nullptr;
    Program program{.name = name};
    for (const std::string& file : declared ? declared->texts() : std::vector{name}) {
      if (!package_.files.has("generators/" + file)) {
        where.fail(fmt::format("there is no generators/{}", file), "Add it, or correct the name.");
      }
      if (declared)
        program.files.push_back(package_.files.named("generators/" + file, last_name(file)));
    }
    package_.put_constants(program.files);
    if (declared && name.ends_with(".py")) program.entry_point = last_name(name);
    package_.problem.generators[name] =
        declared ? program : package_.jury_program("generators/" + name);
  }

  /// Tests find their solution among the examples, so one from elsewhere becomes an example.
  std::string solution_name(const Yaml& path) {
    Problem& problem = package_.problem;
    const auto is_listed = [&](const Example& example) {
      return example.program.name == problem.reference->name;
    };
    name_reference(package_, path.text(), path);
    if (parent_name(problem.reference->name).empty()) problem.reference->name.insert(0, "answers/");
    if (std::ranges::none_of(problem.examples, is_listed))
      problem.examples.push_back({*problem.reference});
    return problem.reference->name;
  }

  IcpcPackage& package_;
  TestData& data_;
  const Yaml& root_;
  std::size_t case_count_;
  std::size_t case_number_ = 0;
  std::map<std::string, std::vector<std::string>> tests_by_key_;
  std::map<std::string, const Yaml*> entries_;  ///< By the name of a test.
};

}  // namespace

void read_generators_yaml(IcpcPackage& package, TestData& data) {
  const std::string name = "generators/generators.yaml";
  if (!package.files.has_file(name) || package.files.has("tests.yaml")) return;
  TestData merged = data;
  try {
    const Yaml root = package.files.yaml(name);
    GeneratorsYamlReader(package, merged, root).read();
  } catch (const UserError& error) {
    if (!data.has_secret_input()) throw;
    add_skipped(package.problem, error.diagnostic().location,
                error.diagnostic().message + ", so only the tests in data/ are used",
                error.diagnostic().remedy);
    return;
  }
  data = std::move(merged);
}

}  // namespace gavel
