#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

Finished compare_with(const std::string& answer, const std::string& output,
                      std::vector<std::string> args = {}) {
  const Folder folder({{"1.ans", answer}, {"1.out", output}});
  args.insert(args.begin(), {"compare", "1.ans", "1.out"});
  return run_gavel(args, {.folder = folder.path()});
}

TEST(CompareCommand, TakesTheValidatorsArguments) {
  const Finished close = compare_with("0.5\n", "0.5001\r\n", {"float_tolerance", "1e-3"});
  EXPECT_EQ(close.exit_code, 0);
  EXPECT_EQ(close.out, "AC\n");
  const Finished far = compare_with("0.5\n", "0.5001\r\n");
  EXPECT_EQ(far.exit_code, 1);
  EXPECT_EQ(far.out, "WA  line 1, token 1: expected 0.5, got 0.5001\n");
}

TEST(CompareCommand, ReadsStandardInput) {
  const Folder folder;
  const std::string answer = folder.write("1.ans", "7\n");
  EXPECT_EQ(run_gavel({"compare", answer, "-"}, {.input = "7"}).exit_code, 0);
  EXPECT_EQ(run_gavel({"compare", answer, "-"}, {.input = "8"}).exit_code, 1);
  EXPECT_EQ(run_gavel({"compare", "-", "-"}).exit_code, 2);
}

TEST(CompareCommand, EscapesWhatIsNotText) {
  EXPECT_EQ(compare_with("a", "\x1b[2J\x80").out,
            "WA  line 1, token 1: expected a, got \\x1b[2J\\x80\n");
  EXPECT_EQ(compare_with("a", "\x80", {"--json"}).out,
            R"({"version":1,"verdict":"WA","message":"line 1, token 1: expected a, got \\x80"})"
            "\n");
}

TEST(CompareCommand, BadUsageNamesTheCause) {
  const std::pair<Finished, std::string> refusals[] = {
      {compare_with(std::string("\xff\xfe\x31\0", 4), "1"),
       "1.ans: error: the answer is in UTF-16"},
      {compare_with("1", "1", {"sloppy"}), "unknown comparison argument \"sloppy\""},
      {run_gavel({"compare", "missing.ans", "-"}), "missing.ans: error: cannot read it"},
      {run_gavel({"compare", ".", "-"}), "Is a directory"},
  };
  for (const auto& [finished, cause] : refusals) {
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace gavel::testing
