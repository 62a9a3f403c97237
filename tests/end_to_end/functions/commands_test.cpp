// The commands that work on any problem, on one that asks for a function.

#include "tests/end_to_end/functions/task.hpp"
#include "tests/support/gavel_in.hpp"
#include "tests/support/guide.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

TEST(FunctionGuide, ItsCommandsDoWhatItSays) {
  const Folder folder;
  const Finished run = run_guide("docs/functions.md", folder);
  ASSERT_EQ(run.exit_code, 0) << run.err;
  bool is_shown = false;
  for (const std::string& line : split(read_file(source_path("docs/functions.md")), '\n')) {
    if (line.starts_with("```")) {
      is_shown = line == "```text";
    } else if (is_shown) {
      EXPECT_THAT(run.out, HasSubstr(line));
    }
  }
  EXPECT_THAT(run.out, HasSubstr("--- input ---\n1\n-1\n"));
  EXPECT_FALSE(fs::exists(folder / "total/data"));
  EXPECT_THAT(folder.read("report/grades.csv"), ::testing::ContainsRegex("\"ada\",[^0-9]*50,"));
  EXPECT_THAT(folder.read("report/feedback/bo.html"), HasSubstr("no function named total"));
}

TEST(FunctionCommands, ADiagnosisNamesTheStudentsLine) {
  const Folder folder({{"t/gavel.yaml", "function: double mean(a)"},
                       {"t/input.yaml", replaced(kListSpec, "0..9", "1..9")},
                       {"t/tests.yaml", "tests: {few: {random: {n: ..5}, count: 3}}"},
                       {"t/submissions/accepted/a.py", "def mean(a): return sum(a) / len(a)"},
                       {"mine.c",
                        "double mean(int a[], int n) {\n  double sum = 1;\n"
                        "  for (int i = 0; i <= n; i++) sum += a[i];\n  return sum / n;\n}\n"
                        "int main(void) { return 3; }\n"}});
  const Finished run = gavel_in(folder, {"stress", "t", "mine.c", "--time-limit", "5"});
  EXPECT_EQ(run.exit_code, 1) << run.err;
  EXPECT_THAT(run.out, HasSubstr("mine.c:3"));
  EXPECT_THAT(run.out, ::testing::Not(HasSubstr("gavel_")));
}

TEST(FunctionCommands, GenerateKeepsStoredTestsAndAnExportGradesAlike) {
  const std::string typed = "2 \n1  2";
  const Folder folder(
      {{"t/gavel.yaml", "function: long total(n, a)"},
       {"t/problem.yaml", "name: Total\nlimits: {time_limit: 5}"},
       {"t/input.yaml", kListSpec},
       {"t/tests.yaml", "tests: {few: {random: {n: ..5}, count: 2}}"},
       {"t/data/sample/1.in", typed},
       {"t/data/sample/1.ans", "3"},
       {"t/submissions/accepted/a.py", "print(0)\ndef total(n, a): return sum(a)"}});
  const Finished generated = gavel_in(folder, {"generate", "t"});
  ASSERT_EQ(generated.exit_code, 0) << generated.err;
  EXPECT_EQ(folder.read("t/data/sample/1.in"), typed);
  EXPECT_THAT(folder.read("t/starter/Solution.java"), HasSubstr("long total(int n, int[] a)"));

  const Finished exported =
      gavel_in(folder, {"export", "t", "--format", "icpc", "--out", "copy.zip"});
  ASSERT_EQ(exported.exit_code, 0) << exported.err;
  EXPECT_EQ(load_problem(folder / "copy.zip").attachments.size(), 4U);
  EXPECT_EQ(gavel_in(folder, {"grade", "copy.zip", "t/submissions/accepted/a.py"}).exit_code, 0);
  EXPECT_EQ(gavel_in(folder, {"grade", "copy.zip", "t/starter/total.py"}).exit_code, 1);
}

}  // namespace
}  // namespace gavel::testing
