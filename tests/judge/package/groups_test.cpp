#include "tests/judge/package/fixtures.hpp"

namespace gavel::testing {
namespace {

Files with_two_groups(Files files) {
  return with_tests(std::move(files), {"sample/1", "secret/a/1", "secret/a/2", "secret/b/deep/1"});
}

TEST(Groups, FollowTestGroupYaml) {
  const Loaded loaded(
      with_two_groups({{"problem.yaml", kCurrent + "type: scoring"},
                       {"data/secret/a/test_group.yaml", "max_score: 30\nrequire_pass: sample"},
                       {"data/secret/b/test_group.yaml",
                        "max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a]"}}));
  EXPECT_EQ(loaded.group("").max_score, 100);
  EXPECT_EQ(loaded.group("sample").max_score, 0);
  EXPECT_EQ(loaded.group("secret/a").aggregation, Aggregation::PassFail);
  EXPECT_EQ(loaded.group("secret/b").aggregation, Aggregation::Sum);
  EXPECT_THAT(loaded.group("secret/b").prerequisites, ElementsAre("secret/a"));
  EXPECT_EQ(loaded.test("secret/b/deep/1").group, "secret/b");
}

TEST(Groups, AreMereFoldersWithoutAFile) {
  const Loaded loaded(with_two_groups({{"problem.yaml", kCurrent + "type: scoring"}}));
  EXPECT_EQ(loaded.test("secret/a/1").group, "secret");
  EXPECT_EQ(loaded.group("secret").max_score, 100);
}

TEST(Groups, OfADraftShareWhatIsLeft) {
  const Loaded loaded(
      with_two_groups({{"problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring"},
                       {"data/secret/a/testdata.yaml", "scoring: {score: 40, aggregation: min}"}}));
  EXPECT_EQ(loaded.group("secret/a").aggregation, Aggregation::Min);
  EXPECT_EQ(loaded.group("secret/b").max_score, 60);
}

TEST(Groups, AreRefusedWhenTheyCannotBeScored) {
  const auto refusal = [](const std::string& first, Files more = {}) {
    more.insert({{"problem.yaml", kCurrent + "type: scoring"},
                 {"data/secret/a/test_group.yaml", first},
                 {"data/secret/b/test_group.yaml", "max_score: 70"}});
    return load_refusal(with_two_groups(more));
  };
  EXPECT_THAT(refusal("max_score: 31"), HasSubstr("worth 101, more than its maximum of 100"));
  EXPECT_THAT(refusal("max_score: 30\nrequire_pass: secret/b"),
              HasSubstr("test_group.yaml:2:15: error: 'secret/b'"));
  EXPECT_THAT(refusal("max_score: 30", with_tests({})), HasSubstr("'secret/1' is in none of"));
}

TEST(Groups, OfLegacyInheritEachKeyOnItsOwn) {
  // A draft's label with the legacy keys, as problemtools has it.
  for (const char* version : {"legacy", "2023-07-draft"}) {
    const Loaded loaded(with_two_groups(
        {{"problem.yaml", std::string("type: scoring\nproblem_format_version: ") + version},
         {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 +inf"},
         {"data/secret/testdata.yaml", "accept_score: 5\ngrader_flags: no_errors"},
         {"data/secret/a/testdata.yaml",
          "on_reject: break\naccept_score: 30\ngrader_flags: min"}}));
    EXPECT_THAT(loaded.group("sample").legacy.flags, IsEmpty());
    EXPECT_TRUE(loaded.group("secret/a").legacy.break_on_reject);
    const Group& deep = loaded.group("secret/b/deep");
    EXPECT_FALSE(deep.legacy.break_on_reject);
    EXPECT_THAT(deep.legacy.flags, ElementsAre("always_accept"));
    EXPECT_EQ(deep.legacy.accept_score, 5);
    EXPECT_EQ(loaded.group("").max_score, 35);
  }
}

TEST(Groups, OfLegacyGiveEverySampleAPointByDefault) {
  EXPECT_EQ(Loaded(with_two_groups({{"problem.yaml", "type: scoring"}})).group("").max_score, 4);
}

TEST(Groups, OfTheOldestPackagesAreSetInProblemYaml) {
  const Loaded loaded(with_two_groups(
      {{"problem.yaml", "type: scoring\ngrading: {accept_score: 25, on_reject: grade}"}}));
  EXPECT_EQ(loaded.group("").max_score, 100);
  EXPECT_FALSE(loaded.group("secret/a").legacy.break_on_reject);
}

TEST(Groups, FollowDomjudgeWhereScoresAreTagged) {
  const Loaded loaded(with_two_groups({{"problem.yaml", "type: scoring"},
                                       {"submissions/accepted/a.py", "# @EXPECTED_SCORE@: 30"},
                                       {"data/secret/a/testdata.yaml", "accept_score: 10"},
                                       {"data/secret/b/testdata.yaml", "accept_score: 20"}}));
  EXPECT_EQ(loaded.group("").max_score, 30);
  EXPECT_THAT(text_of(loaded.problem.findings), HasSubstr("as DOMjudge scores"));
}

}  // namespace
}  // namespace gavel::testing
