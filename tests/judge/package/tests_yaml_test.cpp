#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

Files with_plan(const std::string& plan, Files files = {}) {
  files.insert({{"problem.yaml", kCurrent},
                {"input.yaml", kOneNumberSpec + "groups:\n  small: {n: ..9}\n"},
                {"tests.yaml", plan},
                {"generators/gen.py", ""},
                {"manual/edge.in", "5\r\n"},
                {"submissions/accepted/a.cpp", ""},
                {"submissions/accepted/b.py", ""}});
  return files;
}

TEST(TestsYaml, MakesTestsInTheOrderWritten) {
  const Loaded loaded(
      with_plan(R"(
version: 1
reference: submissions/accepted/b.py
tests:
  tiny: {random: {n: ..4}, count: 2}
  worst: {run: "gen.py {seed} 'a b' {index}", count: 1, seed: 7}
  edge: {file: manual/edge.in, hint: Five}
  one: {text: 1}
)",
                with_tests({{"hardened/found.in", "3\n"}}, {"sample/1", "secret/zz"})));
  EXPECT_THAT(test_names(loaded.problem),
              ElementsAre("sample/1", "secret/zz", "secret/tiny-1", "secret/tiny-2",
                          "secret/worst-1", "secret/edge", "secret/one", "secret/hardened/found"));
  EXPECT_EQ(loaded.problem.reference->name, "accepted/b.py");
  EXPECT_THAT(std::get<spec::Request>(loaded.test("secret/tiny-1").recipe).settings,
              ElementsAre(::testing::Pair("n", "..4")));
  const auto& call = std::get<GeneratorCall>(loaded.test("secret/worst-1").recipe);
  EXPECT_THAT(call.args, ElementsAre("{seed}", "a b", "1"));
  EXPECT_EQ(call.seed, 7U);
  EXPECT_EQ(loaded.test("secret/edge").input->read(), "5\n");
  EXPECT_EQ(loaded.test("secret/one").input->read(), "1\n");
  EXPECT_FALSE(loaded.test("secret/hardened/found").answer);
}

TEST(TestsYaml, ThatWasEmptiedIsNotTakenForTheDefaultPlan) {
  EXPECT_THAT(load_refusal(with_plan("")), ::testing::HasSubstr("this file is empty"));
  EXPECT_EQ(load_refusal(with_plan("version: 1")), "no refusal");
}

TEST(TestsYaml, SeedsATestByItsOwnNameAlone) {
  const auto seed = [](const std::string& plan, const char* name) {
    return std::get<spec::Request>(Loaded(with_plan(plan)).test(name).recipe).seed;
  };
  const std::string longer = "tests: {first: random, a: {random: {}, count: 12}}";
  // Released problems hold the bytes that this seed gives.
  EXPECT_EQ(seed("tests: {a: {random: {}, count: 2}}", "secret/a-2"), 531498088U);
  EXPECT_EQ(seed(longer, "secret/a-2"), 531498088U);
  EXPECT_NE(seed(longer, "secret/a-1"), 531498088U);
}

TEST(TestsYaml, HasGroupsWithPointsRequirementsAndBounds) {
  const Loaded loaded(with_plan(R"(
groups:
  small: {points: 30, tests: {ends: boundaries}}
  large: {points: 70, requires: small, scoring: sum}
)",
                                {{"hardened/small/found.in", "3\n"}}));
  EXPECT_TRUE(loaded.problem.scored);
  EXPECT_EQ(loaded.group("").max_score, 100);
  EXPECT_THAT(loaded.group("secret/large").prerequisites, ElementsAre("secret/small"));
  EXPECT_EQ(std::get<spec::Request>(loaded.problem.tests.front().recipe).group, "small");
  EXPECT_EQ(loaded.test("secret/small/hardened/found").group, "secret/small");
  EXPECT_EQ(loaded.test("secret/small/hardened/found").spec_group, "small");
  EXPECT_EQ(loaded.problem.tests.back().group, "secret/large");
}

TEST(TestsYaml, NamesTheLineOfEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\nversion: 2", "version"},
      {"\ntest: {}", "tests"},
      {"tests:\n  a: {random: {}, cuont: 2}", "count"},
      {"tests: {a: random,\n  a: random}", "'a'"},
      {"tests:\n  a: {random: {m: 1}}", "nothing named"},
      {"tests:\n  a: {random: {}, count: 0}", "1"},
      {"tests:\n  a: {random: {}, file: x}", "exactly one of"},
      {"tests:\n  a: {run: gone.py}", "no generators/gone.py"},
      {"tests:\n  a: {run: gen.py 1, count: 2}", "the same test"},
      {"tests:\n  a: {file: gone.in}", "no file 'gone.in'"},
      {"tests:\n  a b: random", "cannot be named"},
      {"tests: {a: {random: {}, count: 1},\n  a-1: random}", "two tests named"},
      {"\nreference: gone.cpp", "no 'gone.cpp'"},
      {"groups:\n  a: {points: 1, requires: b}", "not an earlier group"},
      {"groups:\n  a: {tests: {x: random}}", "points"}};
  for (const auto& [plan, message] : cases) {
    EXPECT_THAT(load_refusal(with_plan(plan)),
                AllOf(HasSubstr("tests.yaml:2:"), HasSubstr(message)))
        << plan;
  }
  EXPECT_THAT(load_refusal(with_plan("tests: {a: {file: ..}}")), HasSubstr("no file"));
}

TEST(DefaultPlan, NeedsNothingButInputYaml) {
  const Loaded loaded(Files{{"input.yaml", kOneNumberSpec}});
  EXPECT_GT(loaded.problem.tests.size(), 2U);
  EXPECT_TRUE(loaded.problem.limits.time);
  EXPECT_FALSE(loaded.problem.reference);
  EXPECT_EQ(test_names(load_problem(loaded.folder / "input.yaml")), test_names(loaded.problem));
}

TEST(DefaultPlan, GivesWayToHandMadeTestsButNotToGeneratedOnes) {
  Files files = with_tests({{"input.yaml", kOneNumberSpec}}, {"secret/old"});
  EXPECT_THAT(test_names(Loaded(files).problem), ElementsAre("secret/old"));
  files["data/.generated"] = "00  secret/old.in\n00  secret/old.ans\n";
  EXPECT_THAT(test_names(Loaded(files).problem),
              AllOf(Not(IsEmpty()), Not(Contains("secret/old"))));
}

TEST(TestsYaml, WinsOverAFileOfTheSameName) {
  const Loaded loaded(with_plan("tests: {a: random}", with_tests({}, {"secret/a"})));
  EXPECT_THAT(test_names(loaded.problem), ElementsAre("secret/a"));
  EXPECT_FALSE(loaded.test("secret/a").input);
}

TEST(GavelYaml, NamesFilesAndTestlibPrograms) {
  Files files = with_tests(
      {{"problem.yaml", kCurrent},
       {"check.cpp", "#include <testlib.h>"},
       {"testlib.h", ""},
       {"gavel.yaml", "input_file: a.in\noutput_file: stdout\ntestlib: {checker: check.cpp}"}});
  const Loaded loaded(files);
  EXPECT_EQ(loaded.problem.input_file, "a.in");
  EXPECT_EQ(loaded.problem.output_file, "");
  EXPECT_EQ(loaded.problem.checkers.at(0).protocol, Protocol::Testlib);
  EXPECT_THAT(file_names(loaded.problem.checkers[0].program.files),
              ElementsAre("check.cpp", "testlib.h"));
  files["gavel.yaml"] = "\ninput_file: ../a.in";
  EXPECT_THAT(load_refusal(files), HasSubstr("gavel.yaml:2:"));
}

TEST(TestsYaml, RefusesAPlanThatIsTooLarge) {
  const std::string entry = ": {run: 'gen.py {seed}', count: 6000}\n";
  EXPECT_THAT(load_refusal(with_plan("tests:\n  a" + entry + "  b" + entry)),
              HasSubstr("more than 10000 tests"));
  EXPECT_THAT(load_refusal(with_plan("tests:\n  a: {run: 'gen.py {seed} " + std::string(kMiB, 'x') +
                                     "', count: 100}")),
              HasSubstr("32 MiB"));
}

}  // namespace
}  // namespace gavel::testing
