#include "judge/package/native/chosen_plan.hpp"

#include <charconv>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {
namespace {

std::uint64_t read_locked_seed(const Yaml& value) {
  const std::string& text = value.text();
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    value.fail("this is not a seed", "Restore the file, or run 'gavel generate --update'.");
  }
  return seed;
}

ChosenTest read_chosen_test(const Yaml& entry) {
  entry.allow_keys({"seed", "size", "random", "text"});
  if (!is_portable_name(entry.key)) {
    entry.fail(fmt::format("a test cannot be named '{}'", entry.key),
               "Restore the file, or run 'gavel generate --update'.");
  }
  if (const Yaml* text = entry.find("text")) return {.name = entry.key, .text = text->text()};
  spec::Request request{.seed = read_locked_seed(entry.at("seed"))};
  if (const Yaml* size = entry.find("size")) request.size = size->integer(1, 1'000'000'000);
  if (const Yaml* settings = entry.find("random")) {
    for (const Yaml& setting : settings->entries()) {
      request.settings.emplace_back(setting.key, setting.text());
    }
  }
  return {.name = entry.key, .request = std::move(request)};
}

std::string chosen_test_yaml(const ChosenTest& test) {
  if (!test.request) return "text: " + yaml_text(test.text);
  std::string text = fmt::format("seed: {}", test.request->seed);
  if (test.request->size > 0) text += fmt::format(", size: {}", test.request->size);
  std::vector<std::string> settings;
  for (const auto& [name, value] : test.request->settings) {
    settings.push_back(yaml_text(name) + ": " + yaml_text(value));
  }
  return settings.empty() ? text : text + ", random: {" + joined(settings, ", ") + "}";
}

}  // namespace

ChosenPlan read_chosen_plan(const Yaml& plan) {
  plan.allow_keys({"errors", "warnings", "tests"});
  ChosenPlan chosen;
  for (const auto& [key, severity] :
       {std::pair("errors", Severity::Error), std::pair("warnings", Severity::Warning)}) {
    const Yaml* notes = plan.find(key);
    if (notes == nullptr) continue;
    for (const Yaml& note : notes->list()) {
      chosen.notes.push_back({{}, note.at("message").text(), note.at("remedy").text(), severity});
    }
  }
  for (const Yaml& entry : plan.at("tests").entries()) {
    chosen.tests.push_back(read_chosen_test(entry));
  }
  if (chosen.tests.empty()) plan.fail("this plan has no tests", "Run 'gavel generate --update'.");
  return chosen;
}

std::string chosen_plan_yaml(const ChosenPlan& plan) {
  std::string text;
  for (const auto& [key, severity] :
       {std::pair("errors", Severity::Error), std::pair("warnings", Severity::Warning)}) {
    std::string notes;
    for (const Diagnostic& note : plan.notes) {
      if (note.severity != severity) continue;
      notes += fmt::format("      - {{message: {}, remedy: {}}}\n",
                           yaml_text(valid_utf8(note.message)), yaml_text(note.remedy));
    }
    if (!notes.empty()) text += fmt::format("    {}:\n{}", key, notes);
  }
  text += "    tests:\n";
  for (const ChosenTest& test : plan.tests) {
    text += fmt::format("      {}: {{{}}}\n", yaml_text(test.name), chosen_test_yaml(test));
  }
  return text;
}

std::vector<Test> tests_of_plan(const ChosenPlan& plan, const Test& pattern) {
  std::vector<Test> tests;
  for (const ChosenTest& chosen : plan.tests) {
    Test& test = tests.emplace_back(with_input(pattern, chosen.text));
    test.name = pattern.default_plan + chosen.name;
    if (!chosen.request) continue;
    test.input.reset();
    test.recipe = *chosen.request;
    std::get<spec::Request>(test.recipe).group = pattern.spec_group;
  }
  return tests;
}

std::vector<Diagnostic> notes_of_plan(const ChosenPlan& plan, const Test& pattern) {
  std::vector<Diagnostic> notes = plan.notes;
  for (Diagnostic& note : notes) note.location = pattern.origin;
  return notes;
}

}  // namespace gavel
