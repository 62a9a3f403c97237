#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

Files problem_with_spec() {
  return {{"p/problem.yaml", "problem_format_version: 2025-09\nname: Even\n"},
          {"p/input.yaml", "vars: {n: 1..100}\ninput: [n]\ngroups: {small: {n: ..9}}\n"},
          {"good.in", "12\n"},
          {"odd.in", "13\n"},
          {"large.in", "102\n"}};
}

TEST(ValidateCommand, GivesThePlaceAndTheRule) {
  const Folder folder(problem_with_spec());
  const Finished finished =
      run_gavel({"validate", "p", "good.in", "large.in"}, {.folder = folder.path()});
  EXPECT_EQ(finished.exit_code, 1) << finished.err;
  EXPECT_THAT(
      finished.out,
      HasSubstr("good.in: valid\nlarge.in:1:1: input.yaml refuses it: n is 102, outside 1..100"));
  EXPECT_EQ(run_gavel({"validate", "p/input.yaml", "-"}, {.folder = folder.path(), .input = "7\n"})
                .exit_code,
            0);
}

TEST(ValidateCommand, HoldsInputsToAGroup) {
  const Folder folder(problem_with_spec());
  const Finished finished = run_gavel({"validate", "p", "good.in", "--group", "small", "--json"},
                                      {.folder = folder.path()});
  const boost::json::value result = boost::json::parse(finished.out).at("results").at(0);
  EXPECT_EQ(result.at("valid"), false);
  EXPECT_EQ(result.at("line"), 1);
  EXPECT_EQ(run_gavel({"validate", "p", "good.in", "--group", "tiny"}, {.folder = folder.path()})
                .exit_code,
            2);
}

TEST(ValidateCommand, RunsValidatorProgramsOnTop) {
  const Folder folder(problem_with_spec());
  folder.write("p/input_validators/even.py",
               "import sys\nsys.exit(43 if int(input()) % 2 else 42)\n");
  const Finished finished =
      run_gavel({"validate", "p", "good.in", "odd.in"}, {.folder = folder.path()});
  EXPECT_EQ(finished.exit_code, 1) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("good.in: valid\nodd.in: even"));
}

TEST(ValidateCommand, NeverCallsValidWhatItCannotCheck) {
  const Folder folder(problem_with_spec());
  EXPECT_EQ(run_gavel({"validate", "p", "absent.in"}, {.folder = folder.path()}).exit_code, 2);
  const Folder plain(Files{{"1.in", "1\n"}, {"1.ans", "1\n"}});
  const Finished finished = run_gavel({"validate", ".", "1.in"}, {.folder = plain.path()});
  EXPECT_EQ(finished.exit_code, 2);
  EXPECT_THAT(finished.err, HasSubstr("does not say what a valid input is"));
}

TEST(ConstraintsCommand, PrintsMarkdown) {
  const Folder folder(problem_with_spec());
  EXPECT_EQ(
      run_gavel({"constraints", "p"}, {.folder = folder.path()}).out,
      "- $1 \\le n \\le 100$\n\nFurther constraints of the groups:\n\n- `small`: $n \\le 9$\n");
}

}  // namespace
}  // namespace gavel::testing
