#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "generators/spec/answer.hpp"
#include "generators/spec/validate.hpp"
#include "judge/authoring/checks.hpp"
#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/testdata/lock.hpp"

namespace gavel {
namespace {

bool is_generated(const Test& test) { return !std::holds_alternative<std::monostate>(test.recipe); }

Hash& add_place(Hash& key, const Test& test) {
  return key.field(test.name).field(test.origin.file).field(test.origin.line);
}

Findings find_input_fault(TestMaker& maker, const Test& test) {
  const std::optional<InputFault> fault = maker.validate(test);
  if (!fault) return {};
  Location place = test.origin;
  if (fault->line != 0 && !test.input->path().empty()) {
    place = {test.origin.file, static_cast<int>(fault->line), static_cast<int>(fault->column)};
  }
  return {{place,
           fmt::format("{} refuses {}: {}", fault->validator, test.name, trimmed(fault->message)),
           "mend the input, or the rule that it breaks"}};
}

Findings find_broken_promise(const Problem& problem, const Test& test) {
  if (!problem.input_spec || !spec::has_answer_promise(*problem.input_spec) || !test.answer) {
    return {};
  }
  const auto fault = spec::validate_answer(*problem.input_spec, test.answer->read());
  if (!fault) return {};
  return {{test.origin,
           fmt::format("input.yaml refuses {}: {} (line {} of the answer)", test.name,
                       fault->message, fault->line),
           "mend the input, or the promise under `answer`"}};
}

/// What Windows left in a file, as "a byte-order mark and CR LF line ends"; empty if nothing.
std::string windows_marks(const Blob& file) {
  const std::string start = file.read(3);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "the encoding UTF-16";
  std::vector<std::string> marks;
  if (start == "\xEF\xBB\xBF") marks.emplace_back("a byte-order mark");
  if (holds_byte(file, '\r') && !holds_byte(file, '\0')) marks.emplace_back("CR LF line ends");
  return joined(marks, " and ");
}

/// Programs get an input's bytes as they are, and many a right one fails on these. The comparison
/// overlooks them in an answer. A validator has the last word on an input that it accepts.
Findings find_windows_marks(const Test& test, bool has_validator) {
  Findings findings;
  for (const auto& [file, what] : {std::pair{&test.input, "input"}, {&test.answer, "answer"}}) {
    const std::string marks = windows_marks(**file);
    if (marks.empty()) continue;
    findings.push_back(
        {test.origin, fmt::format("the {} of {} has {}", what, test.name, marks),
         "save it as UTF-8 without a byte-order mark, with LF line ends",
         file == &test.input && !has_validator ? Severity::Error : Severity::Warning});
  }
  return findings;
}

/// The bounds of the spec's group, each marked if some valid input of the group reaches it. The
/// empty group holds every test.
std::vector<spec::Bound> bounds_of_group(const Inspection& inspection, const std::string& group) {
  const std::vector<Test>& tests = inspection.problem.tests;
  std::vector<std::vector<spec::Bound>> by_test(tests.size());
  parallel_for(tests.size(), inspection.grader.engine().sandbox.jobs(), [&](std::size_t index) {
    if (!group.empty() && tests[index].spec_group != group) return;
    const spec::ValidateOptions options{.group = group, .bounds = &by_test[index]};
    if (spec::validate(*inspection.problem.input_spec, tests[index].input->reader(), options)) {
      by_test[index].clear();
    }
  });
  std::vector<spec::Bound> bounds;
  for (const std::vector<spec::Bound>& of_test : by_test) {
    if (bounds.empty()) bounds = of_test;
    for (std::size_t index = 0; index < of_test.size(); ++index) {
      if (of_test[index].reached) bounds[index].reached = true;
    }
  }
  return bounds;
}

Findings find_unreached_bounds(const Inspection& inspection, const std::string& spec_file) {
  std::set<std::string> groups = {""};
  for (const Test& test : inspection.problem.tests) groups.insert(test.spec_group);
  std::set<std::string> shared_names;
  Findings findings;
  for (const std::string& group : groups) {
    for (const spec::Bound& bound : bounds_of_group(inspection, group)) {
      // A group need reach only the bounds that are its own.
      if (group.empty()) shared_names.insert(bound.name);
      if (bound.reached || (!group.empty() && shared_names.contains(bound.name))) continue;
      findings.push_back(
          as_warning({{spec_file, bound.place.line, bound.place.column},
                      "no test has " + bound.name,
                      "add one (`boundaries` in tests.yaml makes them), or tighten the bound"}));
    }
  }
  return findings;
}

std::string identity_of_test(const Test& test) {
  Hash key;
  key.field(test.group).field(test.input->hash()).field(test.args).field(test.checker_args);
  return add_files(key, test.files).finish();
}

/// The tiniest random inputs are few, so any plan that has some repeats one, at no cost.
bool may_repeat_by_chance(const Test& test) {
  constexpr Bytes kTinyInput = 64;
  return std::holds_alternative<spec::Request>(test.recipe) && test.input->size() <= kTinyInput;
}

Findings generate_again(const Inspection& inspection, const Test& test) {
  // A generator that is seeded from the clock repeats itself within one second.
  std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(inspection.made_at) +
                                std::chrono::milliseconds(20));
  Test again = test;
  again.input.reset();
  inspection.maker.make_input(again);
  if (again.input->hash() == test.input->hash()) return {};
  return {{test.origin,
           fmt::format("{} makes another input for {} when it is run again",
                       std::get<GeneratorCall>(test.recipe).generator, test.name),
           "take all randomness from the seed among its arguments"}};
}

}  // namespace

void check_inputs(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (problem.coursework.unit_tests) return skip_check(check, "unit tests have none");
  const bool has_validator = problem.input_spec || !problem.input_validators.empty();
  if (!has_validator) {
    check.findings.push_back(as_warning({{problem.root.string()},
                                         "there is no input.yaml and no validator that Gavel runs",
                                         "describe the input in input.yaml"}));
  }
  find_in_parallel(inspection, problem.tests.size(), check, [&](std::size_t index) -> Findings {
    const Test& test = problem.tests[index];
    if (Findings broken = find_broken_promise(problem, test); !broken.empty()) return broken;
    if (is_generated(test)) return {};  // Validated when it was made.
    Hash key;
    add_place(key, test).field("input 2").field(inspection.maker.validation_key(test));
    return remembered(inspection, key.field(test.answer->hash()), [&] {
      Findings findings = find_input_fault(inspection.maker, test);
      std::ranges::copy(find_windows_marks(test, has_validator), std::back_inserter(findings));
      return findings;
    });
  });
  const auto invalid = std::ranges::count(check.findings, Severity::Error, &Diagnostic::severity);
  check.summary = has_validator ? fmt::format("{} of {} valid", std::ssize(problem.tests) - invalid,
                                              problem.tests.size())
                                : "nothing validates them";
}

void check_bounds(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (!problem.input_spec) return skip_check(check, "there is no input.yaml");
  const std::string spec_file = (problem.root / "input.yaml").string();
  Hash key;
  key.field("bounds").field(spec_file).field(problem.input_spec_source.hash());
  for (const Test& test : problem.tests) key.field(test.input->hash()).field(test.spec_group);
  check.findings =
      remembered(inspection, key, [&] { return find_unreached_bounds(inspection, spec_file); });
  check.summary = check.findings.empty()
                      ? "every bound is reached"
                      : counted(check.findings.size(), "bound") + " never reached";
}

void check_duplicates(const Inspection& inspection, VerificationCheck& check) {
  std::map<std::string, const Test*> seen;
  for (const Test& test : inspection.problem.tests) {
    const auto [first, is_new] = seen.emplace(identity_of_test(test), &test);
    if (is_new || may_repeat_by_chance(test)) continue;
    check.findings.push_back(as_warning(
        {test.origin, test.name + " has the same input as " + first->second->name, "remove one"}));
  }
  check.summary = check.findings.empty() ? "none" : counted(check.findings.size(), "repeated test");
}

void check_generators(const Inspection& inspection, VerificationCheck& check) {
  std::vector<const Test*> tests;
  for (const Test& test : inspection.problem.tests) {
    if (std::holds_alternative<GeneratorCall>(test.recipe)) tests.push_back(&test);
  }
  if (tests.empty()) return skip_check(check, "no test comes from a generator program");
  find_in_parallel(inspection, tests.size(), check, [&](std::size_t index) {
    const Test& test = *tests[index];
    Hash key;
    add_place(key, test).field("again").field(inspection.maker.input_key(test));
    key.field(test.input->hash());
    return remembered(inspection, key, [&] { return generate_again(inspection, test); });
  });
  check.summary = fmt::format("{} of {} the same when made again",
                              tests.size() - check.findings.size(), counted(tests.size(), "test"));
}

void check_lock(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (!fs::is_directory(problem.root) || !fs::exists(problem.root / "tests.lock")) {
    return skip_check(check, std::ranges::any_of(problem.tests, is_generated)
                                 ? "there is no tests.lock; `gavel generate` writes one"
                                 : "no test is generated");
  }
  check.findings = compare_with_lock(problem);
  check.summary = check.findings.empty() ? "the data matches tests.lock"
                                         : counted(check.findings.size(), "difference");
}

}  // namespace gavel
