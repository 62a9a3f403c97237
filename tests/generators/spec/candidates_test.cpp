#include "generators/spec/candidates.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "generators/spec/generate.hpp"
#include "generators/spec/resize.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/text.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

const char* const kPatternSpec = R"(
vars: {text: {string: a-z, length: 1..3000}, pattern: {string: a-z, length: 1..3000}}
input: [text, pattern])";
const char* const kRoadsSpec = R"(
vars: {n: 2..60, m: 1..200, w: 1..10^9}
input: [n m, {graph: n, edges: m, line: u v w, is: [simple, connected]}])";
const char* const kTwoSumSpec = "vars: {n: 2..50, t: 2..2*10^9, a: 1..10^9}\ninput: [n t, 'a[n]']";

std::vector<std::string> textbook_words(const std::string& yaml, const std::string& name) {
  const auto spec = spec_of(yaml);
  const std::vector<NamedRequest> textbook_tests = Candidates(*spec).textbook_tests();
  const auto textbook_test = std::ranges::find(textbook_tests, name, &NamedRequest::name);
  if (textbook_test == textbook_tests.end())
    throw std::runtime_error("there is no textbook test " + name);
  return split_words(generate(*spec, textbook_test->request));
}

TEST(TextbookTests, PutThePatternIntoItsText) {
  const std::vector<std::string> words = textbook_words(kPatternSpec, "texts-piece");
  EXPECT_GT(words[1].size(), 1000U);
  EXPECT_THAT(words[0], ::testing::HasSubstr(words[1]));
}

TEST(TextbookTests, MakeNaiveMatchingSlow) {
  EXPECT_THAT(textbook_words(kPatternSpec, "odd-end"),
              ::testing::ElementsAre(std::string(3000, 'a'), std::string(1499, 'a') + "b"));
}

TEST(TextbookTests, HaveALongHeavyPathFromTheFirstNodeToTheLast) {
  const std::vector<std::string> words = textbook_words(kRoadsSpec, "graph-chain");
  ASSERT_EQ(words[1], "59");
  EXPECT_EQ(std::ranges::count(words, "1000000000"), 59);
  EXPECT_EQ(std::count(words.begin() + 2, words.end(), "1"), 1);
  EXPECT_EQ(std::count(words.begin() + 2, words.end(), "60"), 1);
}

TEST(TextbookTests, ShareALimitOnTheAreaEvenly) {
  const std::vector<std::string> words = textbook_words(
      "vars: {h: 1..400, w: 1..400, a: 0..9}\nrequire: [h * w <= 400]\n"
      "input: [h w, {repeat: h, line: 'a[w]'}]",
      "values-uniform");
  EXPECT_EQ(words[0] + " " + words[1], "20 20");
}

TEST(TextbookTests, LeaveOutHalfOfTheEdgesWhereAGraphMayBeComplete) {
  const auto spec = spec_of(
      "vars: {n: 2..21, m: 0..n*(n-1)/2}\ninput: [n m, {graph: n, edges: m, line: u v, is: "
      "[simple]}]");
  std::vector<std::string> edge_counts;
  for (const NamedRequest& textbook_test : Candidates(*spec).textbook_tests()) {
    edge_counts.push_back(split_words(generate(*spec, textbook_test.request))[1]);
  }
  EXPECT_THAT(edge_counts, ::testing::IsSupersetOf({"105", "210"}));
}

TEST(Candidates, AreValidAndBriefGenerationGivesTheSameBytes) {
  int made = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    gen::Random random(seed);
    const std::string yaml = random_spec(random);
    SCOPED_TRACE(yaml);
    const auto spec = spec_of(yaml);
    const Candidates candidates(*spec);
    for (const std::int64_t size : {2, 5, 12, 0}) {
      const Request request = candidates.varied(random.next(), size);
      check_request(*spec, request);
      try {
        const std::string input = generate_briefly(*spec, request);
        EXPECT_FALSE(validate(*spec, input));
        EXPECT_EQ(generate(*spec, request), input);
        ++made;
      } catch (const SpecError&) {
        continue;  // Not all shapes suit each other.
      }
    }
  }
  EXPECT_GT(made, 380);
}

/// A tests.lock of version 2 holds such requests. If this fails, undo the change: give the new
/// bytes a new shape's name.
TEST(Candidates, KeepTheBytesOfTheirShapes) {
  std::string all;
  for (const char* yaml : {kPatternSpec, kRoadsSpec, kTwoSumSpec}) {
    const auto spec = spec_of(yaml);
    for (const Knob& knob : knobs(*spec)) {
      for (const std::string& choice : knob.choices) {
        all += generate(*spec, {.seed = 1, .settings = {{knob.name, choice}}, .size = 40});
      }
    }
  }
  EXPECT_EQ(gen::seed_of(all), 8051098154124529951U);
}

TEST(Halfway, TakesTheMeanOfEachValue) {
  const auto spec = spec_of(kTwoSumSpec);
  EXPECT_EQ(halfway(*spec, "2 10\n1 7\n", "2 20\n9 7\n"), "2 15\n5 7\n");
  EXPECT_EQ(halfway(*spec, "2 10\n1 7\n", "2 11\n1 7\n"), std::nullopt);
  EXPECT_EQ(halfway(*spec, "2 10\n1 7\n", "3 20\n1 7 7\n"), std::nullopt);
}

TEST(Grown, RepeatsOrStretchesEachList) {
  const auto spec = spec_of(kTwoSumSpec);
  EXPECT_EQ(grown(*spec, "2 10\n1 7\n", 2, Growth::Repeat), "4 10\n1 7 1 7\n");
  EXPECT_EQ(grown(*spec, "2 10\n1 7\n", 2, Growth::Stretch), "4 10\n1 1 7 7\n");
}

}  // namespace
}  // namespace gavel::spec
