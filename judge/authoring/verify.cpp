#include "judge/authoring/verify.hpp"

#include <array>

#include "judge/authoring/checks.hpp"
#include "judge/authoring/example_runs.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/prepare.hpp"

namespace gavel {
namespace {

struct NamedCheck {
  const char* name;
  void (*run)(const Inspection&, VerificationCheck&);
};

/// The names appear in JSON and JUnit reports, so they stay.
constexpr std::array<NamedCheck, 15> kChecksOfPreparedProblem = {{
    {"inputs", check_inputs},
    {"bounds", check_bounds},
    {"duplicates", check_duplicates},
    {"generators", check_generators},
    {"lock", check_lock},
    {"samples", check_samples},
    {"answer-sizes", check_answer_sizes},
    {"answer-variety", check_answer_variety},
    {"strength", check_strength},
    {"checker", check_checker},
    {"self-tests", check_self_tests},
    {"accepted", check_accepted},
    {"verdicts", check_verdicts},
    {"time-limit", check_time_limit},
    {"unsupported", check_unsupported},
}};

/// Adds the check to the report. Returns false if it ended in a UserError.
bool run_check(Verification& report, const char* name,
               const std::function<void(VerificationCheck&)>& run) {
  VerificationCheck check{.name = name};
  bool finished = true;
  try {
    run(check);
  } catch (const UserError& error) {
    check.findings.push_back(error.diagnostic());
    check.summary = "could not be finished";
    check.skipped = finished = false;
  }
  report.checks.push_back(std::move(check));
  return finished;
}

}  // namespace

Verification verify(Engine& engine, Problem& problem, const VerifyOptions& options) {
  Verification report{.problem = problem.id, .time_limit_inferred = !problem.limits.time};
  run_check(report, "package", [&](VerificationCheck& check) { check_package(problem, check); });

  std::chrono::system_clock::time_point made_at;
  std::optional<PreparedProblem> prepared;
  std::optional<PreparedGrader> grader;
  const bool is_prepared = run_check(report, "build", [&](VerificationCheck& check) {
    // The tests come first, so that the report lists them even if no time limit can be inferred.
    make_tests(engine.toolchain, problem, options.progress);
    made_at = std::chrono::system_clock::now();
    prepared = prepare_problem(engine, problem, options.progress);
    problem.limits.time = prepared->time_limit();
    grader.emplace(engine, *prepared);
    report.examples = run_examples(*grader, options);
    check.summary = counted(problem.tests.size(), "test") + " and " +
                    counted(problem.examples.size(), "example submission");
  });
  for (const Test& test : problem.tests) report.tests.push_back(test.name);
  report.time_limit = problem.limits.time;
  if (!is_prepared) return report;

  TestMaker maker(engine.toolchain, problem);
  const Inspection inspection{grader->problem(),    *grader, maker,
                              report.examples,      made_at, options.progress,
                              options.reuse_results};
  for (const NamedCheck& named : kChecksOfPreparedProblem) {
    run_check(report, named.name, [&](VerificationCheck& check) { named.run(inspection, check); });
  }
  report.suggested_time_limit = suggest_time_limit(inspection);
  return report;
}

Verification unreadable_package(const std::string& name, const Diagnostic& fault) {
  return {.problem = name,
          .checks = {{.name = "package", .summary = "cannot be read", .findings = {fault}}}};
}

}  // namespace gavel
