#include <algorithm>
#include <array>

#include "judge/authoring/checks.hpp"
#include "judge/base/text.hpp"
#include "judge/package/programs.hpp"
#include "judge/statement/statement.hpp"

namespace gavel {
namespace {

/// Why the program cannot be run here; nothing if it can.
std::optional<std::string> why_not_runnable(Toolchain& toolchain, const Program& program) {
  try {
    toolchain.compile(program, Role::Jury);
    return std::nullopt;
  } catch (const LanguageError& error) {
    return error.diagnostic().message;
  }
}

Findings run_self_test(const Inspection& inspection, const SelfTest& self_test) {
  const Test& test = self_test.test;
  const auto fault = inspection.maker.validate(test);
  if (self_test.kind == SelfTest::Kind::InvalidInput) {
    if (fault) return {};
    return {{test.origin, "every validator accepts this invalid input", "tighten a validator"}};
  }
  if (fault) {
    return {{test.origin, fault->validator + " refuses this input: " + fault->message,
             "a test of the checker needs a valid input"}};
  }
  const Verdict wanted = self_test.kind == SelfTest::Kind::ValidOutput ? Verdict::AC : Verdict::WA;
  const TestResult result = inspection.grader.check_output(test, self_test.output);
  if (result.verdict == wanted) return {};
  return {{test.origin,
           "the checker gives this output " + std::string(code_of(result.verdict)) + ", not " +
               std::string(code_of(wanted)) + (result.message.empty() ? "" : ": " + result.message),
           "mend the checker, or the output"}};
}

/// Outputs that are right for hardly any problem, and that careless checkers trip over.
const std::array<std::pair<const char*, std::string>, 4> kJunkOutputs = {{
    {"an empty output", ""},
    {"words", "This is not the answer.\n"},
    {"bytes that are not text", std::string("\x7f\xff\x00\xfe\x01\n", 6)},
    {"huge numbers", "-2147483649 99999999999999999999999 1e999\n"},
}};

Findings try_junk(const Inspection& inspection, const std::string& what, const std::string& junk) {
  const Problem& problem = inspection.problem;
  const Location place{problem.checkers.front().program.name};
  for (const Test& test : problem.tests) {
    const TestResult result = inspection.grader.check_output(test, Blob::of_text(junk));
    if (result.verdict == Verdict::WA) return {};
    if (result.verdict == Verdict::JE) {
      return {as_warning({place, "fails on " + what + " for " + test.name + ": " + result.message,
                          "make it reject whatever it cannot read"})};
    }
  }
  return {as_warning(
      {place, "accepts " + what + " on every test", "make it read and check the whole output"})};
}

/// Such a program makes wrong data without failing.
void add_windows_formats(const Program& program, Findings& findings) {
  for (const NamedBlob& file : program.files) {
    if (file.name == "testlib.h" || windows_format_places(file.content.read()).empty()) continue;
    findings.push_back(as_warning({{program.name},
                                   "%I64d reads and prints only 32 bits on Linux",
                                   "write %lld in its place"}));
  }
}

}  // namespace

void check_package(const Problem& problem, VerificationCheck& check) {
  check.findings = problem.findings;
  std::ranges::copy(statement_warnings(problem), std::back_inserter(check.findings));
  if (problem.reference) add_windows_formats(*problem.reference, check.findings);
  for (const auto& [name, generator] : problem.generators) {
    add_windows_formats(generator, check.findings);
  }
  for (const JuryProgram& checker : problem.checkers) {
    add_windows_formats(checker.program, check.findings);
  }
  if (problem.statements.empty()) {
    check.findings.push_back(as_warning(
        {{problem.root.string()}, "there is no statement", "write statement/problem.en.md"}));
  }
  check.summary =
      check.findings.empty() ? "well formed" : counted(check.findings.size(), "finding");
}

void check_unsupported(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  for (const Diagnostic& part : problem.skipped) check.findings.push_back(as_warning(part));
  std::ranges::copy(problem.unused, std::back_inserter(check.findings));
  const auto add = [&](const std::string& name, const std::string& why) {
    check.findings.push_back(as_warning({{name}, "skipped: " + why, ""}));
  };
  for (const JuryProgram& validator : problem.input_validators) {
    if (auto why = why_not_runnable(inspection.grader.engine().toolchain, validator.program)) {
      add(validator.program.name, *why);
    }
  }
  for (const ExampleRun& run : inspection.runs) {
    if (!run.result) add(run.name, run.why_skipped);
  }
  check.skipped = !check.findings.empty();
  check.summary = check.skipped ? counted(check.findings.size(), "part") + " of the package not run"
                                : "every part of the package was run";
}

void check_self_tests(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  std::vector<const SelfTest*> tests;
  for (const SelfTest& test : problem.self_tests) {
    if (test.kind == SelfTest::Kind::InvalidInput || has_plain_outputs(problem)) {
      tests.push_back(&test);
    }
  }
  if (tests.empty()) return skip_check(check, "there are none to run");
  const std::string fingerprint = inspection.grader.fingerprint();
  find_in_parallel(inspection, tests.size(), check, [&](std::size_t index) {
    const SelfTest& self_test = *tests[index];
    const Test& test = self_test.test;
    Hash key;
    key.field("self-test").field(fingerprint).field(inspection.maker.validation_key(test));
    key.field(static_cast<std::uint64_t>(self_test.kind)).field(self_test.output.hash());
    key.field(test.answer.value_or(Blob()).hash()).field(test.checker_args).field(test.origin.file);
    return remembered(inspection, key, [&] { return run_self_test(inspection, self_test); });
  });
  // A validator that Gavel does not run may be the one that refuses an invalid input.
  if (!problem.skipped.empty()) {
    for (Diagnostic& finding : check.findings) {
      if (finding.message.starts_with("every validator")) finding.severity = Severity::Warning;
    }
  }
  check.summary = counted(tests.size(), "test") + " of the validators and the checker";
}

void check_checker(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (!has_plain_outputs(problem)) return skip_check(check, "it needs a solution to talk to");
  if (problem.checkers.empty()) return skip_check(check, "the built-in comparison is used");
  const std::string fingerprint = inspection.grader.fingerprint();
  find_in_parallel(inspection, kJunkOutputs.size(), check, [&](std::size_t index) {
    const auto& junk = kJunkOutputs[index];
    Hash key;
    key.field("junk").field(fingerprint).field(junk.second);
    key.field(problem.checkers.front().program.name);
    return remembered(inspection, key,
                      [&] { return try_junk(inspection, junk.first, junk.second); });
  });
  check.summary = "tried on " + counted(kJunkOutputs.size(), "kind") + " of junk";
}

}  // namespace gavel
