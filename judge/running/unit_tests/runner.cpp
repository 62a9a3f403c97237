#include "judge/running/unit_tests/runner.hpp"

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/running/solution.hpp"

namespace gavel {
namespace {

const std::string kReportFile = ".gavel-report";
constexpr Bytes kLongestReport = kMiB;
constexpr std::size_t kMostUnitTests = 1000;

}  // namespace

// The line of the secret is empty here. Each run gets a new one.
Blob unit_test_input(const std::string& id) { return Blob::of_text('\n' + id + '\n'); }

UnitTestRun run_unit_test(Toolchain& toolchain, const Problem& problem, const Executable& solution,
                          const Test& test, Duration cpu, const std::stop_token& stop) {
  using enum UnitTestRun::State;
  const std::string secret = random_hex(16);
  RunRequest request = solution_request(toolchain, problem, solution, test,
                                        Blob::of_text(secret + test.input.value().read()), cpu);
  request.collect = kReportFile;
  UnitTestRun result{.run = toolchain.run(solution, request, stop), .limits = request.limits};
  const Blob* file = result.run.file(kReportFile);
  const std::string report = file != nullptr ? file->read(kLongestReport) : "";
  const std::string first_line = report.substr(0, report.find('\n'));
  if (first_line == secret) result.state = Passed;
  if (first_line == "failed") result.state = Failed;
  if (first_line == "skipped") result.state = Skipped;
  if (first_line == "listed") result.state = Listed;
  result.details = trimmed(report.substr(first_line.size()));
  return result;
}

std::vector<ListedUnitTest> list_unit_tests(Toolchain& toolchain, const Problem& problem,
                                            const Executable& reference) {
  const Test asking{.input = unit_test_input(""), .files = problem.tests.at(0).files};
  const UnitTestRun listing =
      run_unit_test(toolchain, problem, reference, asking, problem.limits.validation_time);
  if (listing.state != UnitTestRun::State::Listed) {
    throw UserError({problem.root.string()},
                    "the unit tests cannot be loaded: " +
                        (listing.details.empty() ? describe_failure(listing.run, listing.limits)
                                                 : shortened(listing.details, 4 * kKiB)),
                    "Nothing is graded until this is mended.");
  }
  std::vector<ListedUnitTest> tests;
  for (const std::string& line : split(listing.details, '\n')) {
    const std::size_t tab = line.rfind('\t');
    if (tab != std::string::npos) tests.push_back({line.substr(0, tab), line.substr(tab + 1)});
  }
  if (tests.empty() || tests.size() > kMostUnitTests) {
    throw UserError({problem.root.string()},
                    "the files under unit_tests hold " + counted(tests.size(), "test"),
                    "There must be from 1 to " + std::to_string(kMostUnitTests) +
                        ", for pytest, JUnit 5 or GoogleTest.");
  }
  return tests;
}

}  // namespace gavel
