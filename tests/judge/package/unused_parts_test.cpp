#include "tests/judge/package/fixtures.hpp"

// Whatever a package holds is honoured or reported.

namespace gavel::testing {
namespace {

std::string reports_on(const Files& files) {
  const Loaded loaded(files, {.list_unused_files = true});
  return text_of(loaded.problem.unused) + text_of(loaded.problem.skipped);
}

TEST(UnusedParts, AnOrdinaryPackageHasNone) {
  EXPECT_EQ(reports_on(with_tests({{"problem.yaml", kCurrent + "name: A\nversion: 2\n"},
                                   {"README.md", ""},
                                   {"statement/problem.en.md", ""},
                                   {"statement/map.png", ""},
                                   {"data/secret/1.hint", "Mind zero."},
                                   {"submissions/accepted/a.py", ""}})),
            "");
}

TEST(UnusedParts, EachIsNamed) {
  const std::vector<std::pair<Files, std::string>> cases = {
      {{{"submisions/accepted/a.py", ""}}, "submisions/accepted/a.py"},
      {{{"data/secret/1.in.statement", ""}}, "1.in.statement has no effect"},
      {{{"data/secret/test_group.yaml", "max_score: 30\n"}}, "'max_score' has no effect"},
      {{{"data/secret/test_group.yaml", "input_validator_args: {gone: [a]}\n"}}, "'gone'"},
      {{{"data/sample/test_group.yaml", "full_feedback: false\n"}}, "'full_feedback'"},
      {{{"data/secret/test_group.yaml", ""}, {"data/secret/testdata.yaml", ""}}, "testdata.yaml"},
      {{{"problem.yaml", kCurrent + "limits: {validation_passes: 3}\n"}}, "not multi-pass"},
      {{{"problem.yaml", kCurrent + "allow_file_writing: false\n"}}, "'allow_file_writing'"},
      {{{"domjudge-problem.ini", "color = red\n"}}, "'color' has no effect"},
      {{{"submissions/other/a.py", ""}}, "what to expect"}};
  for (auto [files, report] : cases) {
    files.try_emplace("problem.yaml", kCurrent);
    EXPECT_THAT(reports_on(with_tests(files, {"sample/1", "secret/1"})), HasSubstr(report));
  }
}

TEST(UnusedParts, OfPolygonAndOfPlainTests) {
  EXPECT_THAT(reports_on({{"problem.xml", polygon_xml("<tests><test/></tests>",
                                                      "<materials><material/></materials>")},
                          {"tests/01", ""},
                          {"tests/02", ""},
                          {"doall.sh", ""}}),
              AllOf(HasSubstr("<materials>"), HasSubstr("tests/02"), Not(HasSubstr("doall"))));
  EXPECT_THAT(reports_on({{"1.in", ""}, {"1.out", ""}, {"limits.cfg", ""}}),
              HasSubstr("limits.cfg"));
}

TEST(UnusedParts, ASecondTimeLimitThatDiffers) {
  const Loaded loaded(with_tests(
      {{"problem.yaml", kCurrent + "limits: {time_limit: 2}\n"}, {".timelimit", "3\n"}}));
  EXPECT_EQ(loaded.problem.limits.time, from_seconds(2));
  EXPECT_THAT(text_of(loaded.problem.findings), HasSubstr("this time limit is not used"));
}

}  // namespace
}  // namespace gavel::testing
