#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fnmatch.h>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"

namespace gavel {
namespace {

/// A key of submissions.yaml: `*` stops at '/', and `{a,b}` stands for both.
class Glob {
 public:
  explicit Glob(const Yaml& entry) : patterns_{entry.key} {
    constexpr std::size_t kMostPatterns = 1000;
    constexpr std::size_t kLongestKey = 1000;
    if (entry.key.size() > kLongestKey) {
      throw UserError(entry.key_location,
                      fmt::format("this key is longer than {} bytes", kLongestKey),
                      "Use * in place of a part of it.");
    }
    for (std::size_t i = 0; i < patterns_.size();) {
      if (patterns_.size() > kMostPatterns) {
        throw UserError(entry.key_location,
                        fmt::format("this stands for more than {} patterns", kMostPatterns),
                        "Use * in place of some of the braces.");
      }
      if (!expand(i)) ++i;
    }
  }

  bool names(const std::string& name) const { return matches(name, FNM_PATHNAME); }
  /// Whether it names this or a folder above it.
  bool covers(const std::string& name) const {
    return matches(name, FNM_PATHNAME | FNM_LEADING_DIR);
  }

 private:
  /// Expands one innermost pair of braces, if there is any.
  bool expand(std::size_t index) {
    const std::string pattern = patterns_[index];
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) {
      if (pattern.ends_with('/')) patterns_[index].pop_back();
      return false;
    }
    patterns_.erase(patterns_.begin() + static_cast<std::ptrdiff_t>(index));
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ',')) {
      patterns_.push_back(fmt::format("{}{}{}", pattern.substr(0, open), trimmed(choice),
                                      pattern.substr(close + 1)));
    }
    return true;
  }

  bool matches(const std::string& name, int flags) const {
    return std::ranges::any_of(patterns_, [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name.c_str(), flags) == 0;
    });
  }

  std::vector<std::string> patterns_;
};

/// A list of all four demands nothing, and becomes the empty one.
std::vector<Verdict> read_verdict_list(const Yaml& value) {
  std::set<Verdict> verdicts;
  for (const std::string& code : value.texts()) {
    if (code != "AC" && code != "WA" && code != "TLE" && code != "RTE") {
      value.fail(fmt::format("'{}' is not a verdict of this file", code),
                 "Write AC, WA, TLE or RTE.");
    }
    verdicts.insert(*parse_verdict(code));
  }
  if (verdicts.size() == 4) return {};
  return {verdicts.begin(), verdicts.end()};
}

std::pair<double, double> read_score_range(const Yaml& value) {
  constexpr double kLargest = 1e18;
  if (!value.is_list()) return {value.real(0, kLargest), value.real(0, kLargest)};
  if (value.items.size() != 2) value.fail("a range has two ends", "Write [low, high].");
  const double low = value.items[0].real(0, kLargest);
  return {low, value.items[1].real(low, kLargest)};
}

TimeBound implied_time_bound(const Expectation& rule) {
  if (!rule.permitted.empty() && std::ranges::count(rule.permitted, Verdict::TLE) == 0) {
    return TimeBound::Lower;
  }
  return rule.required == std::vector{Verdict::TLE} ? TimeBound::Upper : TimeBound::None;
}

/// `rule`, with what the entry mentions replaced.
Expectation read_rule(const Yaml& entry, Expectation rule = {}) {
  rule.source = fmt::format("submissions.yaml:{}", entry.key_location.line);
  if (const Yaml* value = entry.find("permitted")) rule.permitted = read_verdict_list(*value);
  if (const Yaml* value = entry.find("required")) rule.required = read_verdict_list(*value);
  if (entry.find("permitted") || entry.find("required")) {
    rule.overall.clear();
    rule.time_bound = implied_time_bound(rule);
  }
  if (const Yaml* value = entry.find("score")) rule.score = read_score_range(*value);
  if (const Yaml* value = entry.find("message")) rule.message = value->text();
  if (const Yaml* value = entry.find("use_for_time_limit")) {
    if (value->text() == "lower" || value->text() == "upper") {
      rule.time_bound = value->text() == "lower" ? TimeBound::Lower : TimeBound::Upper;
    } else if (!value->boolean()) {
      rule.time_bound = TimeBound::None;
    }
  }
  return rule;
}

void add_rule(Example& example, Expectation rule) {
  const bool is_idle = rule.permitted.empty() && rule.required.empty() && rule.overall.empty() &&
                       !rule.score && !rule.partial_score && rule.message.empty() &&
                       rule.time_bound == TimeBound::None;
  if (!is_idle) example.expectations.push_back(std::move(rule));
}

/// The rules of an entry's keys that are globs over tests and groups.
std::vector<Expectation> read_partial_rules(IcpcPackage& package, const Yaml& entry) {
  static const std::set<std::string> own_keys = {
      "permitted", "required",   "score",   "message",       "use_for_time_limit",
      "language",  "entrypoint", "authors", "model_solution"};
  std::vector<Expectation> rules;
  for (const Yaml& part : entry.entries()) {
    if (own_keys.contains(part.key)) continue;
    const Glob glob(part);
    Expectation rule = part.is_map() ? read_rule(part) : Expectation{};
    Expectation score_rule{.source = rule.source, .score = std::exchange(rule.score, std::nullopt)};
    for (const Test& test : package.problem.tests) {
      if (glob.covers(test.name)) rule.tests.push_back(test.name);
    }
    for (const Group& group : package.problem.groups) {
      if (!group.name.empty() && glob.names(group.name)) score_rule.groups.push_back(group.name);
    }
    if (rule.tests.empty() || (score_rule.score && score_rule.groups.empty())) {
      package.add_findings({{part.key_location,
                             fmt::format("'{}' is no key, and matches no test or group", part.key),
                             "Name tests by their path below data/, such as secret/large."}});
    }
    if (!rule.tests.empty()) rules.push_back(std::move(rule));
    if (!score_rule.groups.empty()) rules.push_back(std::move(score_rule));
  }
  return rules;
}

/// Returns the example that the entry marks as a model solution, if it does.
const Example* apply_entry(IcpcPackage& package, const Yaml& entry) {
  const Glob glob(entry);
  std::vector<Expectation> rules = read_partial_rules(package, entry);
  // A known folder's own entry changes that folder's rule, and is applied with it.
  if (!folder_expectation(entry.key, package.edition, false)) rules.push_back(read_rule(entry));

  const Example* first = nullptr;
  for (Example& example : package.problem.examples) {
    if (!glob.covers(example.program.name)) continue;
    if (first == nullptr) first = &example;
    if (const Yaml* value = entry.find("language")) example.program.language = value->text();
    if (const Yaml* value = entry.find("entrypoint")) example.program.entry_point = value->text();
    for (const Expectation& rule : rules) add_rule(example, rule);
  }
  if (first == nullptr && entry.key.find('*') == std::string::npos &&
      entry.key.find('/') != std::string::npos) {
    add_warning(package.problem, entry.key_location,
                fmt::format("there is no submission '{}'", entry.key),
                "Name it by its path below submissions/.");
  }
  const Yaml* is_model = entry.find("model_solution");
  return is_model && is_model->boolean() ? first : nullptr;
}

void apply_folder_and_tags(IcpcPackage& package, const Yaml& root, Example& example) {
  const std::string folder = parent_name(example.program.name);
  auto rule = folder_expectation(folder, package.edition, package.problem.scored);
  if (rule && root.find(folder)) rule = read_rule(root.at(folder), *rule);
  Expectation tagged = tagged_expectation(example.program);
  static const std::set<std::string> standard = {"accepted", "wrong_answer", "run_time_error",
                                                 "time_limit_exceeded"};
  if (standard.contains(folder)) tagged.overall.clear();
  if (rule && tagged.overall.empty()) add_rule(example, std::move(*rule));
  add_rule(example, std::move(tagged));
}

/// Prefers C and C++, which are fast and whose compiler every user of Gavel has.
const Example* likeliest_reference(const std::vector<Example>& examples) {
  const auto rank = [](const Example& example) {
    const auto is_c_family = [](const NamedBlob& file) {
      const std::string extension = extension_of(file.name);
      return extension == ".cpp" || extension == ".cc" || extension == ".c";
    };
    const auto is_python = [](const NamedBlob& file) { return extension_of(file.name) == ".py"; };
    return std::tuple(example.accepted, std::ranges::any_of(example.program.files, is_c_family),
                      std::ranges::any_of(example.program.files, is_python));
  };
  const auto best = std::ranges::max_element(examples, {}, rank);
  return best != examples.end() && best->accepted ? &*best : nullptr;
}

}  // namespace

void read_expectations(IcpcPackage& package) {
  Problem& problem = package.problem;
  const std::string name = "submissions/submissions.yaml";
  const Yaml root = package.files.has_file(name) ? package.files.yaml(name) : Yaml{};
  for (Example& example : problem.examples) apply_folder_and_tags(package, root, example);

  const Example* reference = nullptr;
  for (const Yaml& entry : root.entries()) {
    const Example* model = apply_entry(package, entry);
    if (reference == nullptr && model != nullptr && model->accepted) reference = model;
  }
  for (const Example& example : problem.examples) {
    if (!example.expectations.empty() || !package.files.has("submissions/" + example.program.name))
      continue;
    add_unused(problem, package.files.where("submissions/" + example.program.name), "its result",
               "no folder's name, submissions.yaml or @EXPECTED_RESULTS@ tag says what to expect");
  }
  if (reference == nullptr) reference = likeliest_reference(problem.examples);
  for (const Example& example : problem.examples) {
    // One that the tests name takes its language and entry point from here too.
    if (problem.reference && problem.reference->name == example.program.name) reference = &example;
  }
  if (reference && (!problem.reference || problem.reference->name == reference->program.name)) {
    problem.reference = reference->program;
  }
}

}  // namespace gavel
