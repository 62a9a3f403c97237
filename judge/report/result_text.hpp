#pragma once

#include <string>

#include "judge/model/result.hpp"
#include "judge/report/terminal.hpp"

// Results for the problem's owner: they show secret tests. All are safe to print on a terminal.
namespace gavel {

/// A heading, the compiler's log after a CE, and tables of the tests and the groups. Of many tests
/// it lists the failed ones and the slowest, unless `every_test` is set.
std::string format_tests(const Result& result, const Style& style, bool every_test);

/// What program and interactor said to each other, if that was recorded.
std::string format_test_dialogue(const TestResult& test, const Style& style);

/// Why the test failed: the expected output beside the actual one, or the dialogue; and the
/// program's stderr.
std::string format_failure(const TestResult& test, const Style& style);

/// One line: the verdict, the score, the tests passed, the longest time and the most memory.
std::string format_summary(const Result& result, const Style& style);

}  // namespace gavel
