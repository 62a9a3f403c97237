#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

Files with_generators_yaml(const std::string& text, Files files = {}) {
  files.insert({{"problem.yaml", ""},
                {"generators/generators.yaml", text},
                {"generators/gen.py", "from util import x"},
                {"generators/util.py", ""},
                {"generators/manual/edge.in", "9\n"},
                {"submissions/accepted/a.cpp", ""},
                {"submissions/accepted/b.py", ""}});
  return files;
}

TEST(GeneratorsYaml, NumbersSeedsAndIncludesAsBapctoolsDoes) {
  const Loaded loaded(with_generators_yaml(R"(
solution: /submissions/accepted/b.py
data:
  secret:
    testdata.yaml: {output_validator_flags: case_sensitive}
    data:
      - small:
          data:
            - random: gen.py {seed} 5
            - unused:
            - edge: {copy: manual/edge}
      - large:
          random_salt: pepper
          retries: 4
          include: [edge]
          data:
            - "": {generate: "gen.py  {count} {seed:7}", count: 2}
  sample:
    data:
      - "": {in: 1 2, ans: "3"}
)"));
  EXPECT_THAT(test_names(loaded.problem),
              ElementsAre("sample/1", "secret/1-small/2-random", "secret/1-small/4-edge",
                          "secret/2-large/4-edge", "secret/2-large/5-1", "secret/2-large/6-2"));
  EXPECT_EQ(loaded.test("sample/1").input->read(), "1 2\n");
  EXPECT_EQ(loaded.test("secret/2-large/4-edge").input->read(), "9\n");
  EXPECT_THAT(loaded.test("secret/1-small/4-edge").checker_args, ElementsAre("case_sensitive"));
  EXPECT_EQ(loaded.problem.reference->name, "accepted/b.py");
  EXPECT_THAT(file_names(loaded.problem.generators.at("gen.py").files),
              ElementsAre("gen.py", "util.py"));

  // Python's hashlib gives these for "gen.py {seed} 5" and "pepper:1gen.py  2 {seed:7}".
  EXPECT_EQ(std::get<GeneratorCall>(loaded.test("secret/1-small/2-random").recipe).seed,
            1747917994U);
  const auto& call = std::get<GeneratorCall>(loaded.test("secret/2-large/6-2").recipe);
  EXPECT_EQ(call.seed, 1604756799U);
  EXPECT_EQ(call.tries, 4);
  EXPECT_THAT(call.args, ElementsAre("2", "{seed}"));
}

TEST(GeneratorsYaml, GivesWayToDataThatIsPresent) {
  const std::string text = "data: {secret: {data: {a: gen.py 1, b: gen.py 2}}}";
  const Loaded loaded(with_generators_yaml(text, with_tests({}, {"secret/a"})));
  EXPECT_TRUE(loaded.test("secret/a").answer);
  EXPECT_FALSE(loaded.test("secret/b").input);
}

TEST(GeneratorsYaml, ThatIsBrokenMattersOnlyWithoutData) {
  const std::string text = "data: {secret: {data: {a: gone.py 1}}}";
  EXPECT_THAT(load_refusal(with_generators_yaml(text)), HasSubstr("no generators/gone.py"));
  EXPECT_THAT(text_of(Loaded(with_generators_yaml(text, with_tests({}))).problem.skipped),
              HasSubstr("gone.py"));
}

TEST(GeneratorsYaml, RefusesACountThatMultipliesALongText) {
  EXPECT_THAT(
      load_refusal(with_generators_yaml(
          "data:\n  secret:\n    data:\n      a: {count: 1000, generate: 'gen.py {seed}', hint: " +
          std::string(kMiB, 'x') + "}\n")),
      HasSubstr("32 MiB"));
}

}  // namespace
}  // namespace gavel::testing
