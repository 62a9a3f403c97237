#include "judge/report/junit.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

using JunitOutcome = JunitCase::Outcome;

/// XML 1.0 cannot hold control characters, U+FFFE or U+FFFF, even as references.
std::string xml_safe(std::string_view bytes) {
  return replaced(replaced(printable(bytes), "\uFFFE", "\\ufffe"), "\uFFFF", "\\uffff");
}

void set_xml_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_safe(value).c_str();
}

void set_junit_time(pugi::xml_node node, Duration time) {
  set_xml_attribute(node, "time", fmt::format("{:.3f}", to_seconds(time)));
}

struct JunitTotals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
  Duration time{};

  void add(const JunitCase& test) {
    ++tests;
    if (test.outcome == JunitOutcome::Failed) ++failures;
    if (test.outcome == JunitOutcome::Error) ++errors;
    if (test.outcome == JunitOutcome::Skipped) ++skipped;
    time += test.time;
  }

  void write(pugi::xml_node node) const {
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
    node.append_attribute("skipped") = skipped;
    set_junit_time(node, time);
  }
};

void append_junit_case(pugi::xml_node suite, const std::string& suite_name, const JunitCase& test) {
  pugi::xml_node node = suite.append_child("testcase");
  set_xml_attribute(node, "name", test.name);
  set_xml_attribute(node, "classname", suite_name);
  set_junit_time(node, test.time);
  if (test.outcome == JunitOutcome::Passed) return;
  pugi::xml_node reason = node.append_child(test.outcome == JunitOutcome::Failed  ? "failure"
                                            : test.outcome == JunitOutcome::Error ? "error"
                                                                                  : "skipped");
  set_xml_attribute(reason, "message", test.message);
  if (!test.details.empty()) reason.text() = xml_safe(test.details).c_str();
}

void append_junit_suite(pugi::xml_node parent, const JunitSuite& suite) {
  pugi::xml_node node = parent.append_child("testsuite");
  set_xml_attribute(node, "name", suite.name);
  JunitTotals totals;
  for (const JunitCase& test : suite.cases) {
    append_junit_case(node, suite.name, test);
    totals.add(test);
  }
  totals.write(node);
}

JunitOutcome junit_outcome(Verdict verdict) {
  if (verdict == Verdict::AC) return JunitOutcome::Passed;
  return verdict == Verdict::JE ? JunitOutcome::Error : JunitOutcome::Failed;
}

}  // namespace

JunitSuite to_junit(const std::string& suite_name, const Result& result) {
  JunitSuite suite{suite_name};
  if (!result.verdict) {
    suite.cases.push_back({"submission", JunitOutcome::Failed, result.message});
    return suite;
  }
  for (const TestResult& test : result.tests) {
    suite.cases.push_back({test.name, junit_outcome(test.verdict),
                           std::string(name_of(test.verdict)), test.message, test.cpu});
  }
  // A compile error, or a fault of the judge outside any test, must not pass for success.
  const bool told = std::ranges::any_of(
      result.tests, [&](const TestResult& test) { return test.verdict == result.verdict; });
  if (!told) {
    suite.cases.push_back({"submission", junit_outcome(*result.verdict),
                           std::string(name_of(*result.verdict)),
                           result.verdict == Verdict::CE ? result.compile_log : result.message});
  }
  return suite;
}

std::string junit_xml(const std::vector<JunitSuite>& suites) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  JunitTotals all;
  for (const JunitSuite& suite : suites) {
    append_junit_suite(root, suite);
    for (const JunitCase& test : suite.cases) all.add(test);
  }
  all.write(root);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string junit_element(const JunitSuite& suite) {
  pugi::xml_document document;
  append_junit_suite(document.root(), suite);
  std::ostringstream text;
  document.first_child().print(text, "  ", pugi::format_default, pugi::encoding_utf8, 1);
  return text.str();
}

}  // namespace gavel
