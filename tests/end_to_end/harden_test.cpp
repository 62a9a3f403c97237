#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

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
  EXPECT_FALSE(fs::exists(problem / "hardened"));

  problem.write("submissions/wrong_answer/nine.c", kStopsAtNine);
  const boost::json::object before = harden_report({path, "--write"}, 0);
  EXPECT_GE(before.at("strengthened").as_int64(), 1);
  EXPECT_LE(before.at("new_tests").as_array().size(), 2);
  EXPECT_EQ(problem.read("tests.yaml"), "tests: {}\n");
  EXPECT_EQ(run_gavel({"grade", path, (handed_in / "ada/main.c").string()}).exit_code, 1);

  const boost::json::object after = harden_report({path}, 0);
  EXPECT_EQ(after.at("strengthened"), 0);
  EXPECT_EQ(after.at("killed"),
            before.at("killed").as_int64() + before.at("strengthened").as_int64());
  EXPECT_EQ(after.at("mutants"), before.at("mutants"));
}

TEST(HardenCommand, AddsSparesOnlyWhereTestsAreFew) {
  Files files = weakly_tested_problem();
  // With nothing to count, the sample leaves far more holes than it takes inputs to close them.
  files["submissions/accepted/count.c"] =
      "#include <stdio.h>\nunsigned n, limit, a, count;\nint main() {\n"
      "  scanf(\"%u %u\", &n, &limit);\n  while (n--) {\n    scanf(\"%u\", &a);\n"
      "    if (a > limit) count += 90 - 7 * 11 - 3 * 4;\n"
      "  }\n  printf(\"%u\\n\", count);\n}\n";
  files["data/sample/1.in"] = "1 4\n1\n";
  files["data/sample/1.ans"] = "0\n";
  const auto spares = [&] {
    const Folder problem(files);
    const boost::json::object report = harden_report({problem.path().string()}, 1);
    const boost::json::array& added = report.at("new_tests").as_array();
    EXPECT_LE(2 * std::ssize(added), report.at("strengthened").as_int64());
    return std::ranges::count_if(added, [](const auto& test) { return test.at("spare") == true; });
  };
  EXPECT_GT(spares(), 0);
  for (int copy = 0; copy < 24; ++copy) {
    files["data/secret/" + std::to_string(copy) + ".in"] = "1 4\n1\n";
    files["data/secret/" + std::to_string(copy) + ".ans"] = "0\n";
  }
  EXPECT_EQ(spares(), 0);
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
