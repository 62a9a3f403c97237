#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/toolchain/toolchain.hpp"

// A runner is a small program around a test framework, one for each in runners/. It is built with
// the solution and the teacher's tests, and runs one test in each process.
//
// Before any of the solution's code runs, a runner reads two lines from its input and closes that:
// a secret, and a test's id. It then writes the file .gavel-report. The first line is the secret if
// the test passed, and otherwise "failed" or "skipped"; the rest says why. So a solution that exits
// early, or that writes a report of its own, does not pass. For an empty id the first line is
// "listed", and each further line holds a test's id, a tab and its name.
namespace gavel {

/// Drops the solution's files that would configure or replace a part of the framework.
Program without_framework_files(Program solution);

/// Adds the runner, and what the framework needs, to a solution that has the teacher's files.
/// Throws UserError if the framework is not installed.
void add_unit_test_runner(const Problem& problem, Program& program, BuildSettings& settings);

/// The `Test::input` that stands for the unit test with this id.
Blob unit_test_input(const std::string& id);

struct UnitTestRun {
  enum class State { Passed, Failed, Skipped, Listed, NoReport };

  State state = State::NoReport;
  std::string details;  ///< The report after its first line.
  RunResult run;
  RunLimits limits;
};

UnitTestRun run_unit_test(Toolchain& toolchain, const Problem& problem, const Executable& solution,
                          const Test& test, Duration cpu, const std::stop_token& stop = {});

struct ListedUnitTest {
  std::string id;
  std::string name;
};

/// The teacher's tests, built with the reference. Throws UserError if they do not compile.
Executable compile_unit_tests(Toolchain& toolchain, const Problem& problem);

/// Throws UserError if the framework is missing, if it cannot load the tests, or if there are none.
std::vector<ListedUnitTest> list_unit_tests(Toolchain& toolchain, const Problem& problem,
                                            const Executable& reference);

}  // namespace gavel
