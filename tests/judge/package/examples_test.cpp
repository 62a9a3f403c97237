#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

TEST(Examples, TakeTheirFoldersRuleByVersion) {
  Files files = with_tests({{"problem.yaml", ""},
                            {"submissions/time_limit_exceeded/slow.py", ""},
                            {"submissions/runtime_error/crash.py", ""},
                            {"submissions/other/any.py", ""},
                            {"submissions/accepted/README.md", ""},
                            {"submissions/accepted/.gitkeep", ""}});
  const Loaded legacy(files);
  EXPECT_EQ(legacy.problem.examples.size(), 3U);
  EXPECT_THAT(legacy.example("time_limit_exceeded/slow.py").expectations.at(0).permitted,
              IsEmpty());
  EXPECT_THAT(legacy.example("runtime_error/crash.py").expectations.at(0).required,
              ElementsAre(Verdict::RTE));
  EXPECT_THAT(legacy.example("other/any.py").expectations, IsEmpty());

  files["problem.yaml"] = kCurrent;
  const Expectation rule = Loaded(files).example("time_limit_exceeded/slow.py").expectations.at(0);
  EXPECT_THAT(rule.permitted, ElementsAre(Verdict::AC, Verdict::TLE));
  EXPECT_EQ(rule.time_bound, TimeBound::Upper);
}

TEST(Examples, FollowSubmissionsYaml) {
  const Loaded loaded(with_tests({{"problem.yaml", kCurrent + "type: scoring"},
                                  {"submissions/accepted/a.cpp", ""},
                                  {"submissions/accepted/b/start.py", ""},
                                  {"submissions/wrong_answer/c.py", ""},
                                  {"submissions/submissions.yaml", R"(
wrong_answer:
  permitted: [AC, WA, TLE]
accepted/b: {entrypoint: start.py, language: python3, model_solution: true}
"{right, wrong}_*/*.py":
  message: too long
  secret/*-big: {required: [TLE]}
  secret: {score: [10, 20]}
  secret/nothing: {required: [WA]}
)"}},
                                 {"secret/1", "secret/2-big"}));
  EXPECT_EQ(loaded.problem.reference->name, "accepted/b");
  EXPECT_EQ(loaded.problem.reference->entry_point, "start.py");
  const std::vector<Expectation>& rules = loaded.example("wrong_answer/c.py").expectations;
  ASSERT_EQ(rules.size(), 4U);
  EXPECT_THAT(rules[0].required, ElementsAre(Verdict::WA));
  EXPECT_EQ(rules[0].time_bound, TimeBound::None);
  EXPECT_THAT(rules[1].tests, ElementsAre("secret/2-big"));
  EXPECT_EQ(rules[1].time_bound, TimeBound::Upper);
  EXPECT_THAT(rules[2].groups, ElementsAre("secret"));
  EXPECT_EQ(rules[2].score, std::pair(10.0, 20.0));
  EXPECT_EQ(rules[3].message, "too long");
  EXPECT_THAT(text_of(loaded.problem.findings),
              HasSubstr("submissions.yaml:9:3: error: 'secret/nothing'"));
}

TEST(Examples, FollowDomjudgesTagsOutsideTheStandardFolders) {
  const std::string tag = "/* @expected_results@: Wrong-Answer , TIMELIMIT */\r\n";
  const Loaded loaded(
      with_tests({{"problem.yaml", ""},
                  {"submissions/accepted/a.c", tag},
                  {"submissions/mixed/b.c", tag},
                  {"submissions/mixed/c/c.py", "# @EXPECTED_RESULTS@: CHECK-MANUALLY"},
                  {"submissions.json", R"({"submissions/mixed/c/": {"entry_point": "c.py"}})"}}));
  EXPECT_EQ(loaded.example("accepted/a.c").expectations.size(), 1U);
  EXPECT_THAT(loaded.example("mixed/b.c").expectations.at(0).overall,
              ElementsAre(Verdict::WA, Verdict::TLE));
  EXPECT_THAT(loaded.example("mixed/c").expectations, IsEmpty());
  EXPECT_EQ(loaded.example("mixed/c").program.entry_point, "c.py");
}

TEST(Programs, AreFilesOrFolders) {
  const Folder folder({{"a b.cpp", "x"},
                       {"two/main.py", ""},
                       {"two/lib/x.py", ""},
                       {"two/.git/HEAD", ""},
                       {"none/.DS_Store", ""}});
  EXPECT_THAT(file_names(load_program(folder / "a b.cpp").files), ElementsAre("a b.cpp"));
  const Program program = load_program(folder / "two/");
  EXPECT_EQ(program.name, "two");
  EXPECT_THAT(file_names(program.files), ElementsAre("lib/x.py", "main.py"));
  EXPECT_THAT(refusal_of([&] { load_program(folder / "none"); }), HasSubstr("no files"));
  EXPECT_THAT(refusal_of([&] { load_program(folder / "c.cpp"); }),
              HasSubstr("c.cpp: error: there is no such"));
}

}  // namespace
}  // namespace gavel::testing
