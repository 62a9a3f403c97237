#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// Counts the values above a limit. Its one test has no value that equals the limit.
Files weakly_tested_problem() {
  return {
      {"problem.yaml", "problem_format_version: 2025-09\nname: Above\nlimits: {time_limit: 2}\n"},
      {"input.yaml", "vars: {n: 1..20, limit: 0..9, a: 0..9}\ninput: [n limit, 'a[n]']\n"},
      {"tests.yaml", "tests: {}\n"},
      {"data/sample/1.in", "3 4\n9 1 8\n"},
      {"data/sample/1.ans", "2\n"},
      {"submissions/accepted/count.c",
       "#include <stdio.h>\nunsigned n, limit, a, count;\nint main() {\n"
       "  scanf(\"%u %u\", &n, &limit);\n  while (n--) {\n    scanf(\"%u\", &a);\n"
       "    if (a > limit) count++;\n  }\n  printf(\"%u\\n\", count);\n}\n"}};
}

constexpr const char* kStopsAtNine =
    "#include <stdio.h>\nint main() { int n, l, a, c = 0; scanf(\"%d %d\", &n, &l);\n"
    "for (int i = 0; i < n && i < 9; ++i) scanf(\"%d\", &a), c += a > l;\nprintf(\"%d\\n\", c); "
    "}\n";

boost::json::object harden_report(std::vector<std::string> args, int exit_code) {
  args.insert(args.begin(), {"harden", "--json", "--seed", "1"});
  const Finished finished = run_gavel(args);
  EXPECT_EQ(finished.exit_code, exit_code) << finished.out << finished.err;
  return boost::json::parse(finished.out).as_object();
}

TEST(HardenCommand, FindsHolesAndClosesThemOnlyWhenAsked) {
  const Folder problem(weakly_tested_problem());
  const Folder handed_in(Files{{"ada/main.c", kStopsAtNine}, {"notes.txt", "not a program"}});
  const std::string path = problem.path().string();

  const Finished report =
      run_gavel({"harden", path, "--submissions", handed_in.path().string(), "--seed", "1"});
  EXPECT_EQ(report.exit_code, 1) << report.err;
  EXPECT_THAT(report.out, HasSubstr("ada/main.c passes every test, but is wrong"));
  EXPECT_THAT(report.out, HasSubstr("+ if (a >= limit) count++;\n    WA on: 1 0 / 0\n"));
  EXPECT_THAT(report.out, HasSubstr("No wrong solution was tried"));
  EXPECT_FALSE(fs::exists(problem / "hardened"));

  problem.write("submissions/wrong_answer/nine.c", kStopsAtNine);
  const boost::json::object before = harden_report({path, "--write"}, 0);
  EXPECT_GE(before.at("strengthened").as_int64(), 1);
  EXPECT_EQ(before.at("traced").at(0), "accepted/count.c");
  EXPECT_EQ(problem.read("tests.yaml"), "tests: {}\n");
  EXPECT_EQ(run_gavel({"grade", path, (handed_in / "ada/main.c").string()}).exit_code, 1);

  const boost::json::object after = harden_report({path}, 0);
  EXPECT_EQ(after.at("strengthened"), 0);
  EXPECT_EQ(after.at("killed"),
            before.at("killed").as_int64() + before.at("strengthened").as_int64());
  EXPECT_EQ(after.at("mutants"), before.at("mutants"));
}

/// Solutions that say whether two numbers are a key, for each case of an input.
std::string key_solution(const std::string& condition, const std::string& type = "long long") {
  return "#include <stdio.h>\nint main() {\n  int t, x, y;\n  scanf(\"%d\", &t);\n"
         "  while (t-- && scanf(\"%d %d\", &x, &y)) {\n    " +
         type + " a = x, b = y;\n    puts(" + condition + " ? \"yes\" : \"no\");\n  }\n}\n";
}

Files key_problem() {
  return {{"problem.yaml", "problem_format_version: 2025-09\nname: Key\nlimits: {time_limit: 2}\n"},
          {"input.yaml",
           "vars: {t: 1..40, x: 0..2*10^9, y: 0..2*10^9}\n"
           "input: [t, {repeat: t, line: x y}]\n"},
          {"tests.yaml", "tests: {}\n"},
          {"data/sample/1.in", "1\n3 4\n"},
          {"data/sample/1.ans", "no\n"},
          {"submissions/accepted/key.c", key_solution("a + b == 123456789")}};
}

std::vector<std::string> hardened_inputs(const Folder& problem) {
  std::vector<std::string> inputs;
  for (const auto& entry : fs::directory_iterator(problem / "hardened")) {
    inputs.push_back(read_file(entry.path()));
  }
  return inputs;
}

TEST(HardenCommand, RejectsAWrongSolutionThatItWasNeverShown) {
  Files files = key_problem();
  files["never.c"] = key_solution("0");
  files["nearly.c"] = key_solution("a + b == 123456789 || a + b == 123456790");
  // This input validator refuses what input.yaml allows.
  files["input_validators/no_zero.c"] =
      "#include <stdio.h>\nint main() { int v; while (scanf(\"%d\", &v) == 1) if (!v) return 43;\n"
      "return 42; }\n";
  const Folder problem(files);
  const boost::json::object report = harden_report({problem.path().string(), "--write"}, 0);
  for (const char* wrong : {"never.c", "nearly.c"}) {
    EXPECT_EQ(run_gavel({"grade", problem.path().string(), (problem / wrong).string()}).exit_code,
              1)
        << wrong;
  }
  EXPECT_TRUE(std::ranges::any_of(report.at("new_tests").as_array(), [](const auto& test) {
    return test.at("reason") == "answer" || test.at("reason") == "hole";
  }));
  std::size_t most_lines = 0;
  for (const std::string& input : hardened_inputs(problem)) {
    EXPECT_THAT(split_words(input), Not(Contains("0")));
    most_lines = std::max<std::size_t>(most_lines, std::ranges::count(input, '\n'));
  }
  EXPECT_GT(most_lines, 10) << "the cases are not packed";
}

TEST(HardenCommand, ReportsFaultyAcceptedSolutionsAndWritesNoTestAgainstThem) {
  Files files = key_problem();
  files["submissions/accepted/other.c"] = key_solution("a + b == 123456789 || (a == b && a > 9)");
  files["submissions/accepted/wraps.c"] = key_solution("(x = a + b) == 123456789", "int");
  const Folder problem(files);
  const boost::json::object report = harden_report({problem.path().string(), "--write"}, 1);

  const boost::json::array& suspects = report.at("suspects").as_array();
  const auto* other = std::ranges::find_if(
      suspects, [](const auto& suspect) { return suspect.at("kind") == "accepted"; });
  ASSERT_NE(other, suspects.end());
  EXPECT_EQ(other->at("program"), "accepted/other.c");
  EXPECT_EQ(other->at("counterexample").at("verdict"), "WA");
  const boost::json::value& undefined = report.at("undefined_behaviour").at(0);
  EXPECT_EQ(undefined.at("program"), "accepted/wraps.c");
  EXPECT_THAT(undefined.at("cause").as_string().c_str(), HasSubstr("wraps.c:7: signed overflow"));

  EXPECT_FALSE(hardened_inputs(problem).empty());
  const fs::path solution = problem / "submissions/accepted/other.c";
  EXPECT_EQ(run_gavel({"grade", problem.path().string(), solution.string()}).exit_code, 0);
}

TEST(HardenCommand, FailsWhileAWrongSolutionPasses) {
  Files files = weakly_tested_problem();
  files["submissions/wrong_answer/right.c"] = files["submissions/accepted/count.c"];
  const Folder problem(files);
  const Finished report = run_gavel({"harden", problem.path().string(), "--write"});
  EXPECT_EQ(report.exit_code, 1) << report.err;
  EXPECT_THAT(report.out, HasSubstr("wrong_answer/right.c should fail, but passes every test"));
}

TEST(HardenCommand, GrowsACostlyPatternToFullSize) {
  Files files = weakly_tested_problem();
  files["input.yaml"] = "vars: {n: 1..3000, limit: 0..9, a: 0..9999}\ninput: [n limit, 'a[n]']\n";
  // Takes n * n steps, but only where every value is 4321.
  files["slow.c"] =
      "#include <stdio.h>\nint n, l, a[3000], c;\nvolatile int steps;\n"
      "int main() { scanf(\"%d %d\", &n, &l);\n"
      "for (int i = 0; i < n; ++i) { scanf(\"%d\", a + i); c += a[i] > l;\n"
      "  for (int j = i; j >= 0 && a[j] == 4321; --j) for (int k = 0; k < 50; ++k) ++steps; }\n"
      "printf(\"%d\\n\", c); }\n";
  const Folder problem(files);
  harden_report({problem.path().string(), "--worst-time", (problem / "slow.c").string(), "--write"},
                0);
  EXPECT_GT(std::ranges::count(split_words(hardened_inputs(problem).at(0)), "4321"), 2000);
}

TEST(HardenCommand, ClimbsToAWorstCaseThatNoBoundGives) {
  Files files = weakly_tested_problem();
  // Takes 256 KiB for each pair of values that are out of order, and for 16 more.
  files["hungry.c"] =
      "#include <stdio.h>\nvolatile char memory[60 << 20];\n"
      "int main() { int n, l, a[20], c = 0, pairs = 16; scanf(\"%d %d\", &n, &l);\n"
      "for (int i = 0; i < n; ++i) { scanf(\"%d\", a + i); c += a[i] > l;\n"
      "  for (int j = 0; j < i; ++j) pairs += a[j] > a[i]; }\n"
      "for (int i = 0; i < pairs << 18; i += 4096) memory[i] = 1;\nprintf(\"%d\\n\", c); }\n";
  const Folder problem(files);
  const boost::json::object report = harden_report(
      {problem.path().string(), "--worst-memory", (problem / "hungry.c").string()}, 1);
  const boost::json::value& worst = report.at("worst_cases").at(0);
  EXPECT_EQ(worst.at("finding"), "light_tests");
  // Of at most 180 pairs, a random array has about 85.
  EXPECT_GT(worst.at("memory_kib").as_int64(), (16 + 160) * 256);
}

TEST(HardenCommand, SaysWhatItLacks) {
  Files files = weakly_tested_problem();
  files.erase("input.yaml");
  const Folder problem(files);
  const Finished no_spec = run_gavel({"harden", problem.path().string()});
  EXPECT_EQ(no_spec.exit_code, 2);
  EXPECT_THAT(no_spec.err, HasSubstr("input.yaml"));
  const Finished no_files =
      run_gavel({"harden", problem.path().string(), "--submissions", (problem / "data").string()});
  EXPECT_EQ(no_files.exit_code, 2);
  EXPECT_THAT(no_files.err, HasSubstr("found no source files"));
}

}  // namespace
}  // namespace gavel::testing
