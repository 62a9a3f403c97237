#pragma once

#include <string>
#include <vector>

#include "judge/model/result.hpp"

namespace gavel {

/// One test case of a JUnit report. Its texts may hold any bytes.
struct JunitCase {
  enum class Outcome { Passed, Failed, Error, Skipped };

  std::string name;
  Outcome outcome = Outcome::Passed;
  std::string message;  ///< One line on why it did not pass.
  std::string details;
  Duration time{};
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases;
};

/// One case per test that was run, or a single case for a submission that ran none. It holds what
/// only the jury may see.
JunitSuite to_junit(const std::string& suite_name, const Result& result);

/// The XML report that Jenkins, GitLab and GitHub's actions read.
std::string junit_xml(const std::vector<JunitSuite>& suites);

/// To write a report that is too large for memory, put each suite's `junit_element` between this
/// head and this tail.
inline constexpr const char* kJunitHead = "<?xml version=\"1.0\"?>\n<testsuites>\n";
inline constexpr const char* kJunitTail = "</testsuites>\n";
std::string junit_element(const JunitSuite& suite);

}  // namespace gavel
