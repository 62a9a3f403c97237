// Runs one GoogleTest test, or lists them all. runner.hpp describes the input and the report.

#include <cstdio>
#include <cstring>
#include <string>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

// In a build with sanitizers, their hooks take the place of main(), and call this function.
#ifdef __SANITIZE_ADDRESS__
int run_chosen_test(int argc, char** argv) __asm__("gavel_run_unit_test");
#else
int run_chosen_test(int argc, char** argv) __asm__("__wrap_main");
#endif

namespace {

char request[1 << 12];
int report_file = -1;

/// Runs before the solution's global objects are constructed.
__attribute__((constructor(101))) void read_request() {
  if (::read(STDIN_FILENO, request, sizeof request - 1) < 0) ::_exit(1);
  const int nothing = ::open("/dev/null", O_RDONLY);
  if (nothing < 0) ::_exit(1);
  ::dup2(nothing, STDIN_FILENO);
  report_file = ::open(".gavel-report", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
}

std::string failures_of(const testing::TestResult& result) {
  std::string text;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (!part.failed()) continue;
    if (part.file_name() != nullptr) {
      text += std::string(part.file_name()) + ":" + std::to_string(part.line_number()) + ": ";
    }
    text += std::string(part.summary()) + "\n";
  }
  return text;
}

std::string report_for(const std::string& secret, const std::string& id) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  testing::GTEST_FLAG(filter) = id;
  const bool succeeded = id.empty() || RUN_ALL_TESTS() == 0;
  std::string listing = "listed\n";
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      const std::string name = std::string(suite.name()) + "." + test.name();
      listing.append(name).append("\t").append(name).append("\n");
      if (name != id) continue;
      if (!succeeded) {
        return "failed\n" + failures_of(suite.ad_hoc_test_result()) + failures_of(*test.result());
      }
      return test.should_run() && all.successful_test_count() == 1 ? secret : "skipped";
    }
  }
  return id.empty() ? listing : "failed\nthe test was not built";
}

}  // namespace

int run_chosen_test(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const char* id = std::strchr(request, '\n') + 1;
  const pid_t own_process = ::getpid();
  const std::string report = report_for(std::string(request, std::strcspn(request, "\n")),
                                        std::string(id, std::strcspn(id, "\n")));
  if (::getpid() != own_process) return 0;
  return ::write(report_file, report.data(), report.size()) < 0 ? 1 : 0;
}
