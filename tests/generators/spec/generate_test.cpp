#include "generators/spec/generate.hpp"

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "generators/spec/plan.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/text.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;
using GivenSettings = decltype(Request::settings);

std::string made(const std::string& yaml, const GivenSettings& settings, std::uint64_t seed = 1) {
  return generate(*spec_of(yaml), {seed, "", settings});
}

/// Problems hold hashes of these bytes in tests.lock. If this fails, either undo the change, or
/// raise `kGeneratorRevision` along with the figures.
TEST(Generate, KeepsTheBytesOfItsRevision) {
  const auto hash_of_plan = [](const std::string& yaml) {
    const auto spec = spec_of(yaml);
    std::string all;
    for (const NamedRequest& test : default_plan(*spec))
      all += test.name + generate(*spec, test.request);
    return gen::seed_of(all);
  };
  std::string others;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    gen::Random random(seed);
    others += made(random_spec(random), {}, seed);
  }
  EXPECT_EQ(kGeneratorRevision, 1);
  EXPECT_EQ(hash_of_plan(kMazeSpec), 5798660544071456839U);
  EXPECT_EQ(hash_of_plan(kMixedSpec), 2939784997878349356U);
  EXPECT_EQ(gen::seed_of(others), 7179562214459335006U);
}

TEST(Generate, FollowsSettings) {
  const std::string maze = made(kMazeSpec, {{"T", "1"},
                                            {"W", "max"},
                                            {"H", "2..2"},
                                            {"L", "min"},
                                            {"M", "H"},
                                            {"value", "max"},
                                            {"maze", "open"}});
  EXPECT_THAT(maze, StartsWith("1\n\n50 2 1 2\n1000000 1000000\n"));
  EXPECT_EQ(maze.find('*'), std::string::npos);

  EXPECT_EQ(made("input: [{permutation: p, size: 4}]", {{"p", "reversed"}}), "4 3 2 1\n");
  EXPECT_EQ(made("input: [{tree: 4, parents: p}]", {{"tree", "path"}}), "1 2 3\n");
  EXPECT_EQ(made("{vars: {c: {one_of: [L, R]}}, input: ['c[3]']}", {{"c", "R"}}), "R R R\n");
  EXPECT_EQ(made("input: [{grid: g, rows: 1, cols: 3, fill: ., count: {x: 0..}}]", {{"x", "max"}}),
            "xxx\n");
  EXPECT_THAT(made("{vars: {a: 1..99}, input: [{repeat: 40, line: a}]}", {{"a", "..2 sorted"}}),
              ::testing::MatchesRegex("(1\n)+(2\n)+"));
  EXPECT_THAT(made("{vars: {n: 1..999, m: 0..45}, input: [n m, {graph: n, edges: m, line: u v, is: "
                   "simple}]}",
                   {{"graph", "dense"}, {"all_sizes", "max"}}),
              StartsWith("10 45\n"));
}

TEST(Generate, GoesAsFarAsCoupledLimitsAllow) {
  EXPECT_THAT(made(kMixedSpec, {{"n", "max"}}), StartsWith("1\n300 "));
  EXPECT_THAT(made(kMixedSpec, {{"T", "max"}, {"n", "max"}}), StartsWith("100\n4 "));
  EXPECT_EQ(made("{vars: {a: 1..10^9, b: 1..10^9}, input: [a b], require: a * b <= 10^12}",
                 {{"all_values", "max"}}),
            "1000000000 1000\n");
}

TEST(Generate, StaysNearAnEndThatValuesCannotAllTake) {
  const std::string yaml =
      "{vars: {a: 2..10^6, b: 2..10^6, c: 2..10^6}, input: [a b c], "
      "require: a != b and a != c and b != c}";
  for (const std::string& word : split_words(made(yaml, {{"all_values", "min"}}))) {
    EXPECT_LT(std::stoi(word), 100);
  }
}

TEST(Generate, SmallRealsAreRoundWhateverTheirBound) {
  EXPECT_THAT(made("{vars: {r: {real: 0.00000001..1000, decimals: 8}}, input: ['r[50]']}",
                   {{"r", "small"}}),
              ::testing::Not(::testing::HasSubstr("0001")));
}

TEST(Generate, KeepsCasesSmallAndManyAtASmallSize) {
  const auto spec = spec_of(kMazeSpec);
  std::set<std::string> headers;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const std::string& line : split(generate(*spec, {.seed = seed, .size = 3}), '\n')) {
      if (split_words(line).size() != 4) continue;
      EXPECT_THAT(line, ::testing::MatchesRegex("[123] [123] [0-9]+ [123]"));
      headers.insert(line);
    }
  }
  EXPECT_GT(headers.size(), 80);
}

TEST(Generate, BoundaryTestsReachEveryBound) {
  for (const char* yaml : {kMazeSpec, kMixedSpec}) {
    const auto spec = spec_of(yaml);
    std::map<std::string, bool> reached;
    for (const char* group : {"", "small"}) {
      if (*group != '\0' && yaml == kMazeSpec) continue;
      for (const NamedRequest& test : boundary_tests(*spec, group)) {
        std::vector<Bound> bounds;
        ASSERT_FALSE(validate(*spec, generate(*spec, test.request), {group, &bounds}));
        for (const Bound& bound : bounds) reached[bound.name] |= bound.reached;
      }
    }
    EXPECT_THAT(reached, ::testing::Each(::testing::Pair(::testing::_, true)));
  }
}

TEST(Generate, AcceptsEveryKnob) {
  const auto spec = spec_of(kMixedSpec);
  for (const Knob& knob : knobs(*spec)) {
    for (const std::string& choice : knob.choices) {
      EXPECT_NO_THROW(generate(*spec, {1, "small", {{knob.name, choice}}, 3}))
          << knob.name << choice;
    }
  }
}

TEST(Generate, RefusesFaultyRequestsBeforehand) {
  const auto spec = spec_of(kMazeSpec);
  const std::vector<std::pair<GivenSettings, std::string>> faults = {
      {{{"w", "max"}}, "nothing named \"w\""},
      {{{"W", "51"}}, "W cannot be 51: input.yaml allows 1..50"},
      {{{"W", "huge"}}, "\"W\" cannot be \"huge\""},
      {{{"W", "1..("}}, "in the setting of \"W\""},
      {{{"W", ""}}, "is not a range"},
      {{{"maze", "max"}}, "\"maze\" cannot be \"max\""}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { check_request(*spec, {0, "", fault.first}); },
                ThrowsMessage<SpecError>(HasSubstr(fault.second)));
  }
}

TEST(Generate, NamesWhatItCannotMeet) {
  EXPECT_THAT([] { made("{vars: {a: 1..9, b: 1..9}, input: [a b], require: a * b == 11}", {}); },
              ThrowsMessage<SpecError>(HasSubstr("\"a * b == 11\"")));
  EXPECT_THAT([] { made("{vars: {a: 1..3}, input: [{array: a, size: 4, is: distinct}]}", {}); },
              ThrowsMessage<SpecError>(HasSubstr("a has too few different values")));
  EXPECT_THAT([] { made("{vars: {a: 1..3}, input: ['a[10^9]']}", {}); },
              ThrowsMessage<SpecError>(HasSubstr("larger than 256 MiB")));
}

TEST(Generate, RefusesTooLongAListBeforeDrawingIt) {
  // Drawing would stop at the fourth value, with another message.
  const std::string yaml =
      "{vars: {a: 999999..1000001}, input: [{array: a, size: 5*10^7, is: distinct}]}";
  EXPECT_THAT([&] { made(yaml, {}); }, ThrowsMessage<SpecError>(HasSubstr("larger than 256 MiB")));
}

}  // namespace
}  // namespace gavel::spec
