#include "judge/running/testlib_report.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

struct TestlibEnding {
  int exit_code;
  std::string error_output;
  std::string meaning;
};

const std::vector<TestlibEnding> kTestlibEndings = {
    {0, "ok fine\n", "AC"},
    {0, "", "AC"},
    {0, "checking\npartially correct (0) nothing\n", "WA"},
    {0, "ok so far, partially correct (0) nothing\n", "WA"},
    {0, "partially correct (0) on one part\nok fine\n", "AC"},
    {0, std::string(9000, 'x') + "\npartially correct (0)\n", "WA"},
    {50, "ok so far\npartially correct (50) half\n", "50%"},
    {1, "wrong turn\npartially correct (1)\n", "1%"},
    {7, "log partially correct (7)\n", "7%"},
    {80, "partially correct (30) with a base of 50\n", "30%"},
    {1, "wrong answer read 'partially correct (1)'\n", "WA"},
    {1, "logwrong answer read 'partially correct (100)'\n", "WA"},
    {1, "wrong answer read:\npartially correct (100)\n", "WA"},
    {7, "points 9 so far\npoints 2.5 with points 8 lost\n", "2.5"},
    {7, "logpoints 4\n", "4"},
    {7, "log\npoints 0\n", "WA"},
    {7, "no number\n", "JE"},
    {3, "partially correct (50)\nFAIL the jury is beaten\n", "JE"}};

TEST(TestlibReport, TheVerdictFollowsTheLog) {
  using enum TestlibReport::Kind;
  for (const auto& [code, text, meaning] : kTestlibEndings) {
    const std::optional<TestlibReport> report = read_testlib_report(code, text);
    const std::string read =
        !report                    ? "JE"
        : report->kind == Accepted ? "AC"
        : report->number == 0
            ? "WA"
            : fmt::format("{}{}", report->number, report->kind == Percent ? "%" : "");
    EXPECT_EQ(read, meaning) << text;
  }
}

TEST(TestlibReport, TheExportedAdapterReadsTheSame) {
  for (const auto& [code, text, meaning] : kTestlibEndings) {
    const Folder folder({{"run", read_file(source_path("judge/package/write/adapters/checker.sh"))},
                         {"run-checker", fmt::format("cat said >&2; exit {}\n", code)},
                         {"said", text},
                         {"points-unit", "absolute\n"},
                         {"scored", ""}});
    const int exit_code =
        run_process({"sh", "./run", "in", "ans", "."}, {.folder = folder.path()}).exit_code;
    std::string read = exit_code == 42 ? "AC" : exit_code == 43 ? "WA" : "JE";
    if (fs::exists(folder / "score.txt")) {
      read = fmt::format("{}", std::stod(folder.read("score.txt")));
    } else if (fs::exists(folder / "score_multiplier.txt")) {
      read = fmt::format("{:g}%", 100 * std::stod(folder.read("score_multiplier.txt")));
    }
    EXPECT_EQ(read, meaning) << text;
  }
}

}  // namespace
}  // namespace gavel::testing
