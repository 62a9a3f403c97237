#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include "judge/base/text.hpp"
#include "judge/report/junit.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/verification_report.hpp"

namespace gavel {
namespace {

boost::json::array texts_to_json(const std::vector<std::string>& texts) {
  boost::json::array array;
  for (const std::string& text : texts) array.emplace_back(valid_utf8(text));
  return array;
}

boost::json::value milliseconds_or_null(const std::optional<Duration>& duration) {
  if (!duration) return nullptr;
  return to_milliseconds(*duration);
}

boost::json::object check_to_json(const VerificationCheck& check) {
  boost::json::array findings;
  for (const Diagnostic& finding : check.findings) {
    findings.push_back(
        boost::json::object{{"severity", finding.severity == Severity::Error ? "error" : "warning"},
                            {"file", valid_utf8(finding.location.file)},
                            {"line", finding.location.line},
                            {"column", finding.location.column},
                            {"message", valid_utf8(finding.message)},
                            {"remedy", valid_utf8(finding.remedy)}});
  }
  return {{"name", check.name},
          {"status", name_of(check.status())},
          {"summary", valid_utf8(check.summary)},
          {"findings", std::move(findings)}};
}

std::vector<std::string> reasons_of(const ExampleRun& run) {
  return run.result ? run.breaches : std::vector<std::string>{run.why_skipped};
}

boost::json::object example_to_json(const Verification& verification, const ExampleRun& run) {
  std::vector<std::string> not_run;
  const std::vector<const TestResult*> results = results_by_test(verification, run);
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index] == nullptr) not_run.push_back(verification.tests[index]);
  }
  boost::json::object example = {{"name", valid_utf8(run.name)},
                                 {"status", name_of(run.status())},
                                 {"reasons", texts_to_json(reasons_of(run))},
                                 {"not_run", texts_to_json(not_run)},
                                 {"result", nullptr}};
  if (run.result) example["result"] = to_json(*run.result);
  return example;
}

boost::json::object verification_to_json(const Verification& verification) {
  boost::json::array checks;
  for (const VerificationCheck& check : verification.checks) checks.push_back(check_to_json(check));
  boost::json::array examples;
  for (const ExampleRun& run : verification.examples) {
    examples.push_back(example_to_json(verification, run));
  }
  return {{"problem", valid_utf8(verification.problem)},
          {"ready", verification.ready()},
          {"time_limit_ms", milliseconds_or_null(verification.time_limit)},
          {"time_limit_inferred", verification.time_limit_inferred},
          {"suggested_time_limit_ms", milliseconds_or_null(verification.suggested_time_limit)},
          {"tests", texts_to_json(verification.tests)},
          {"checks", std::move(checks)},
          {"examples", std::move(examples)}};
}

JunitCase::Outcome junit_outcome_of(CheckStatus status) {
  if (status == CheckStatus::Failed) return JunitCase::Outcome::Failed;
  return status == CheckStatus::Skipped ? JunitCase::Outcome::Skipped : JunitCase::Outcome::Passed;
}

JunitSuite verification_to_junit(const Verification& verification) {
  JunitSuite suite{.name = verification.problem};
  for (const VerificationCheck& check : verification.checks) {
    std::string details;
    for (const Diagnostic& finding : check.findings) details += to_string(finding) + "\n";
    suite.cases.push_back({check.name, junit_outcome_of(check.status()), check.summary, details});
  }
  for (const ExampleRun& run : verification.examples) {
    const std::string reasons = joined(reasons_of(run), "\n");
    JunitCase entry{run.name, junit_outcome_of(run.status()), reasons.substr(0, reasons.find('\n')),
                    reasons};
    for (const TestResult* test : results_by_test(verification, run)) {
      if (test != nullptr) entry.time += test->cpu;
    }
    suite.cases.push_back(std::move(entry));
  }
  return suite;
}

}  // namespace

std::string verification_json(const std::vector<Verification>& verifications) {
  boost::json::array problems;
  for (const Verification& one : verifications) problems.push_back(verification_to_json(one));
  return json_text(boost::json::object{{"version", 1}, {"problems", std::move(problems)}});
}

std::string verification_junit(const std::vector<Verification>& verifications) {
  std::vector<JunitSuite> suites;
  for (const Verification& one : verifications) suites.push_back(verification_to_junit(one));
  return junit_xml(suites);
}

}  // namespace gavel
