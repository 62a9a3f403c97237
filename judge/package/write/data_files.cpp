#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write/draft.hpp"

namespace gavel {
namespace {

std::string legacy_group_settings(const PackageDraft& draft, const Group& group) {
  const LegacyGrading& rules = group.legacy;
  // Every key is written, since a missing one would be inherited.
  std::string text = fmt::format(
      "on_reject: {}\ngrader_flags: {}\n", rules.break_on_reject ? "break" : "continue",
      yaml_text(rules.flags.empty() && !rules.custom ? "sum" : joined(rules.flags, " ")));
  if (draft.problem.grader)
    text += fmt::format("grading: {}\n", rules.custom ? "custom" : "default");
  if (!draft.problem.scored) return text;
  text += fmt::format("accept_score: {}\n", yaml_number(rules.accept_score));
  const auto& groups = draft.problem.groups;
  const bool may_go_below_zero = std::ranges::any_of(groups, [](const Group& other) {
    return other.legacy.reject_score != 0 || other.legacy.accept_score < 0 || other.legacy.custom;
  });
  if (may_go_below_zero) text += fmt::format("reject_score: {}\n", yaml_number(rules.reject_score));
  if (group.max_score || draft.format != PackageFormat::Domjudge) {
    text += fmt::format("range: {} {}\n", may_go_below_zero ? "-inf" : "0",
                        group.max_score ? yaml_number(*group.max_score) : "+inf");
  }
  return text;
}

std::string current_group_settings(const Group& group) {
  if (!is_under(group.name, "secret")) return {};
  const char* aggregation = group.aggregation == Aggregation::Sum   ? "sum"
                            : group.aggregation == Aggregation::Min ? "min"
                                                                    : "pass-fail";
  std::string text =
      fmt::format("max_score: {}\nscore_aggregation: {}\n",
                  group.max_score ? yaml_number(*group.max_score) : "unbounded", aggregation);
  if (!group.prerequisites.empty())
    text += "require_pass: " + yaml_texts(group.prerequisites) + "\n";
  return text;
}

/// By validator, without the submission's arguments, which the format appends by itself.
std::map<std::string, std::vector<std::string>> own_validator_args(const Test& test) {
  auto all = test.validator_args;
  for (auto& [name, args] : all) args.resize(args.size() - std::min(args.size(), test.args.size()));
  all.try_emplace("");
  return all;
}

/// One key of a settings file, and its value for a test.
struct ArgumentKey {
  const char* name;
  std::function<std::string(const Test&)> value;
  bool decides_verdicts = true;
};

std::vector<ArgumentKey> current_argument_keys(const Problem& problem) {
  const auto validator_args = [&problem](const Test& test) {
    const auto all = own_validator_args(test);
    if (all.size() == 1) return yaml_texts(all.at(""));
    std::vector<std::string> entries;
    for (const JuryProgram& validator : problem.input_validators) {
      const std::string& name = validator.program.name;
      entries.push_back(yaml_text(stem_of(name)) + ": " +
                        yaml_texts(all.at(all.contains(name) ? name : "")));
    }
    return "{" + joined(entries, ", ") + "}";
  };
  return {
      {"output_validator_args", [](const Test& test) { return yaml_texts(test.checker_args); }},
      {"input_validator_args", validator_args},
      {"args", [](const Test& test) { return yaml_texts(test.args); }},
      {"full_feedback", [](const Test& test) { return test.full_feedback ? "true" : "false"; }}};
}

std::vector<ArgumentKey> legacy_argument_keys() {
  return {{"output_validator_flags",
           [](const Test& test) { return yaml_text(joined(test.checker_args, " ")); }},
          {"input_validator_flags",
           [](const Test& test) { return yaml_text(joined(own_validator_args(test).at(""), " ")); },
           false}};
}

/// Collects the settings of folders and of single tests.
class SettingsWriter {
 public:
  explicit SettingsWriter(PackageDraft& draft) : draft_(draft) {
    for (const Group& group : draft.problem.groups) {
      by_folder_[group.name] = draft.has_legacy_groups() ? legacy_group_settings(draft, group)
                                                         : current_group_settings(group);
    }
  }

  void add_arguments(const ArgumentKey& key) {
    const auto& tests = draft_.problem.tests;
    const std::string none = key.value(Test{});
    if (std::ranges::all_of(tests, [&](const Test& test) { return key.value(test) == none; }))
      return;
    std::map<std::string, std::vector<const Test*>> folders;
    for (const Test& test : tests) folders[settings_folder(test)].push_back(&test);
    for (const auto& [folder, members] : folders) add_folder_arguments(key, folder, members);
  }

  void add_own(const Test& test, const char* key, const std::string& value) {
    by_test_[test.name] += fmt::format("{}: {}\n", key, value);
  }

  void write() const {
    const char* file =
        draft_.is_legacy() || draft_.has_legacy_groups() ? "testdata.yaml" : "test_group.yaml";
    for (const auto& [folder, text] : by_folder_) {
      if (!text.empty()) draft_.add("data/" + child_name(folder, file), text);
    }
    for (const auto& [name, text] : by_test_) draft_.add("data/" + name + ".yaml", text);
  }

 private:
  /// In 2025-09 a file of settings would make a group of any other folder.
  std::string settings_folder(const Test& test) const {
    if (draft_.is_legacy() || !test.group.empty()) return parent_name(test.name);
    return test.name.substr(0, test.name.find('/'));
  }

  void add_folder_arguments(const ArgumentKey& key, const std::string& folder,
                            const std::vector<const Test*>& members) {
    // A group's own tests stand last, after any copies of those that it depends on.
    const std::string value = key.value(*members.back());
    const bool is_shared =
        std::ranges::all_of(members, [&](const Test* test) { return key.value(*test) == value; });
    if (is_shared || (draft_.is_legacy() && !key.decides_verdicts)) {
      by_folder_[folder] += fmt::format("{}: {}\n", key.name, value);
    } else if (draft_.is_legacy()) {
      draft_.refuse(fmt::format("checker arguments that differ within data/{}", folder),
                    "Export with --format icpc.");
    } else {
      for (const Test* test : members) add_own(*test, key.name, key.value(*test));
    }
  }

  PackageDraft& draft_;
  std::map<std::string, std::string> by_folder_;
  std::map<std::string, std::string> by_test_;
};

/// Writes what a sample shows and offers for download in place of its input or its answer. 2025-09
/// wants both files or neither, and a download beside a transcript.
void write_public_copy(PackageDraft& draft, const Test& test, const char* suffix,
                       const std::optional<Blob>& real, std::optional<Blob> shown,
                       std::optional<Blob> download) {
  if (draft.format == PackageFormat::Icpc) {
    // What an interactor reads is not for contestants.
    const bool is_hidden = draft.problem.interactor.has_value();
    const Blob otherwise = is_hidden ? Blob() : real.value_or(Blob());
    if (!shown && !test.interaction && (download || is_hidden)) shown = otherwise;
    if (!download && (shown || test.interaction)) download = shown.value_or(otherwise);
  }
  const std::string name = "data/" + test.name + suffix;
  if (shown) draft.add(name + ".statement", *shown);
  if (download) draft.add(name + ".download", *download);
}

void write_test_files(PackageDraft& draft, const Test& test) {
  const auto add = [&](const char* suffix, const std::optional<Blob>& content) {
    if (content) draft.add("data/" + test.name + suffix, *content);
  };
  add(".in", test.input);
  add(".ans", test.answer);
  add(".interaction", test.interaction);
  draft.add_all("data/" + test.name + ".files", test.files);
  if (draft.is_legacy()) {
    if (!test.hint.empty()) add(".hint", Blob::of_text(test.hint + "\n"));
    if (!test.description.empty()) add(".desc", Blob::of_text(test.description + "\n"));
  } else if (test.sample) {
    write_public_copy(draft, test, ".in", test.input, test.shown_input, test.download_input);
    write_public_copy(draft, test, ".ans", test.answer, test.shown_answer, test.download_answer);
  }
}

void write_self_tests(PackageDraft& draft, SettingsWriter& settings) {
  for (const SelfTest& self_test : draft.problem.self_tests) {
    Test test = self_test.test;
    // Drafts had these folders' names in the plural.
    const std::size_t slash = test.name.find('/');
    if (test.name[slash - 1] == 's') test.name.erase(slash - 1, 1);
    write_test_files(draft, test);
    if (self_test.kind != SelfTest::Kind::InvalidInput)
      draft.add("data/" + test.name + ".out", self_test.output);
    for (const ArgumentKey& key : current_argument_keys(draft.problem)) {
      if (key.value(test) != key.value(Test{})) settings.add_own(test, key.name, key.value(test));
    }
  }
}

}  // namespace

std::vector<std::string> shared_checker_flags(const Problem& problem) {
  const std::vector<std::string>& first = problem.tests[0].checker_args;
  const auto agrees = [&](const Test& test) { return test.checker_args == first; };
  return std::ranges::all_of(problem.tests, agrees) ? first : std::vector<std::string>{};
}

const std::vector<std::string>& require_shared_checker_flags(const PackageDraft& draft) {
  const std::vector<Test>& tests = draft.problem.tests;
  const std::vector<std::string>& first = tests.at(0).checker_args;
  if (std::ranges::count(tests, first, &Test::checker_args) < std::ssize(tests)) {
    draft.refuse("checker arguments that differ between tests", "Give all tests the same.");
  }
  return first;
}

void write_tests(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  SettingsWriter settings(draft);
  auto keys = draft.is_legacy() ? legacy_argument_keys() : current_argument_keys(problem);
  if (draft.is_legacy() && !shared_checker_flags(problem).empty()) keys.erase(keys.begin());
  for (const ArgumentKey& key : keys) settings.add_arguments(key);

  for (const Test& test : problem.tests) {
    if (!test.input || !test.answer)
      throw HostError("the test " + test.name + " has not been made");
    write_test_files(draft, test);
    if (draft.is_legacy()) continue;
    if (!test.hint.empty()) settings.add_own(test, "hint", yaml_text(test.hint));
    if (!test.description.empty())
      settings.add_own(test, "description", yaml_text(test.description));
  }
  for (const Test& sample : problem.shown_samples) write_test_files(draft, sample);
  if (!draft.is_legacy()) write_self_tests(draft, settings);
  settings.write();
}

}  // namespace gavel
